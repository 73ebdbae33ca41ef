#include <fmt/chrono.h>

#include <csignal>
#include <deque>

#include "app/chain_run.h"
#include "app/choice.h"
#include "app/commands.h"
#include "app/memory.h"
#include "app/session.h"
#include "core/error.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "io/logs/run_report.h"

namespace harrier {
namespace {

/// A.xml and A.xml.gz both give A.run.json.
std::string report_name(const std::string& analysis_file) {
  std::filesystem::path name = std::filesystem::path(analysis_file).filename();
  for (const char* extension : {".gz", ".xml"}) {
    if (name.extension() == extension) name = name.stem();
  }
  return name.string() + ".run.json";
}

void run_chains(std::deque<ChainRun>& runs, std::unique_ptr<Posterior> posterior, Session& session,
                const Options& options, const Placement& placement, Engine* engine) {
  std::vector<std::string> comments{
      "Harrier " HARRIER_VERSION,
      fmt::format("Generated {:%Y-%m-%d %H:%M:%S} UTC [seed={}]", fmt::gmtime(std::time(nullptr)), options.seed),
      options.command_line};
  for (const std::string& line : describe_placement(session, placement)) comments.push_back(line);
  for (const std::string& comment : comments) std::puts(("# " + comment).c_str());

  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (index > 0) posterior = session.start(runs[index].spec(), engine);
    // Seeds end at 2^53, so the bits above give each chain streams of its own.
    runs[index].run(*posterior, options.seed + (index << 53U), index == 0 ? session.first_state() : 0, comments);
  }
}

}  // namespace

void run_command(const Options& options) {
  const Stopwatch stopwatch;
  // If whatever reads the screen output goes away, the files are still worth finishing.
  std::signal(SIGPIPE, SIG_IGN);
  Session session(options);
  OutputOptions where = options.output;
  if (options.work_beside_analysis) where.base = std::filesystem::path(options.analysis_file).parent_path();
  OutputPlan outputs(where, {options.analysis_file, options.state_file});
  std::deque<ChainRun> runs;
  for (const ChainSpec& chain : session.analysis().chains) runs.emplace_back(chain, outputs);
  const std::filesystem::path report_path = outputs.claim({report_name(options.analysis_file), true, "the run report"});
  Inventory inventory;
  const Choice choice = choose_placement(session, options, inventory, session.total_states());
  for (const std::string& line : choice.reasons) std::puts(("# " + line).c_str());
  const std::unique_ptr<Engine> engine = session.start_engine(choice.placement);
  std::unique_ptr<Posterior> posterior = session.start(runs.front().spec(), engine.get());
  outputs.prepare();

  RunReport report{HARRIER_VERSION, options.analysis_file, options.seed};
  report.placement = session.record_of(choice.placement);
  report.startup_seconds = stopwatch.seconds();
  const auto write_report = [&](std::string stop_reason) {
    report.sampling_seconds = stopwatch.seconds() - report.startup_seconds;
    report.peak_memory_bytes = static_cast<std::int64_t>(peak_resident_bytes());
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
    run_chains(runs, std::move(posterior), session, options, choice.placement, engine.get());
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
                        format_duration(report.sampling_seconds), report.states_per_second(), report.device(),
                        report_path.string())
                .c_str());
}

}  // namespace harrier
