#include <fmt/chrono.h>
#include <sys/resource.h>

#include <csignal>
#include <deque>

#include "app/chain_run.h"
#include "app/commands.h"
#include "app/session.h"
#include "core/error.h"
#include "io/logs/run_report.h"

namespace harrier {
namespace {

using Stopwatch = std::chrono::steady_clock;

double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

/// A.xml and A.xml.gz both give A.run.json.
std::string report_name(const std::string& analysis_file) {
  std::filesystem::path name = std::filesystem::path(analysis_file).filename();
  for (const char* extension : {".gz", ".xml"}) {
    if (name.extension() == extension) name = name.stem();
  }
  return name.string() + ".run.json";
}

std::int64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

void run_chains(std::deque<ChainRun>& runs, std::unique_ptr<Posterior> posterior, Session& session,
                const Options& options) {
  const std::vector<std::string> comments{
      "Harrier " HARRIER_VERSION,
      fmt::format("Generated {:%Y-%m-%d %H:%M:%S} UTC [seed={}]", fmt::gmtime(std::time(nullptr)), options.seed),
      options.command_line,
      fmt::format("Device {}: {}; threads: {}", session.device().id, session.device().name, session.threads())};
  for (const std::string& comment : comments) std::puts(("# " + comment).c_str());

  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (index > 0) posterior = session.start(runs[index].spec());
    // Seeds end at 2^53, so the bits above give each chain streams of its own.
    runs[index].run(*posterior, options.seed + (index << 53U), index == 0 ? session.first_state() : 0, comments);
  }
}

}  // namespace

void run_command(const Options& options) {
  const Stopwatch::time_point start = Stopwatch::now();
  // If whatever reads the screen output goes away, the files are still worth finishing.
  std::signal(SIGPIPE, SIG_IGN);
  Session session(options);
  OutputPlan outputs(options.output, {options.analysis_file, options.state_file});
  std::deque<ChainRun> runs;
  for (const ChainSpec& chain : session.analysis().chains) runs.emplace_back(chain, outputs);
  const std::filesystem::path report_path = outputs.claim({report_name(options.analysis_file), true, "the run report"});
  session.start_engine();
  std::unique_ptr<Posterior> posterior = session.start(runs.front().spec());
  outputs.prepare();

  RunReport report{HARRIER_VERSION,       options.analysis_file, session.device().id,
                   session.device().name, session.threads(),     options.seed};
  report.startup_seconds = seconds_since(start);
  const auto write_report = [&](std::string stop_reason) {
    report.sampling_seconds = seconds_since(start) - report.startup_seconds;
    report.peak_memory_bytes = peak_memory_bytes();
    report.stop_reason = std::move(stop_reason);
    for (const ChainRun& run : runs) {
      report.states += run.states_done();
      for (const std::string& path : run.output_paths()) report.outputs.push_back(path);
    }
    OutputFile file(report_path);
    file.write(report.json());
    file.close();
  };

  try {
    run_chains(runs, std::move(posterior), session, options);
  } catch (const std::runtime_error& error) {
    try {
      write_report("failed");
    } catch (const RunError& second) {
      print_notice(second.what());
    }
    throw RunError(error.what());  // Files exist by now, so this is no longer a refusal.
  }
  write_report("finished");
  std::puts(fmt::format("\n{} states in {} ({:.0f} states/s) on {}. Report: {}", report.states,
                        format_duration(report.sampling_seconds), report.states_per_second(), report.device,
                        report_path.string())
                .c_str());
}

}  // namespace harrier
