#include "app/chain_run.h"

#include <algorithm>
#include <limits>

#include "io/logs/operator_report.h"

namespace harrier {

ChainRun::ChainRun(const ChainSpec& spec, OutputPlan& outputs) : spec_(spec) {
  for (const LogSpec& log : spec.logs) {
    logs_.push_back({log.every, log.tree ? make_tree_format(log) : make_trace_format(log),
                     log.destination ? std::optional(outputs.claim(*log.destination)) : std::nullopt, nullptr});
  }
  if (spec.operator_report) operator_report_ = outputs.claim(*spec.operator_report);
}

std::vector<std::string> ChainRun::output_paths() const {
  std::vector<std::string> paths;
  for (const Log& log : logs_) {
    if (log.path) paths.push_back(log.path->string());
  }
  if (operator_report_) paths.push_back(operator_report_->string());
  return paths;
}

void ChainRun::Log::write(const std::string& text, Progress& progress) const {
  if (file) {
    file->write(text);
  } else {
    progress.print(text);
  }
}

void ChainRun::run(Posterior& posterior, std::uint64_t seed, std::int64_t first_state,
                   std::span<const std::string> comments) {
  const std::int64_t last_state = first_state + spec_.length;
  Chain chain(posterior, *spec_.schedule,
              {.seed = seed,
               .first_state = first_state,
               .adaptation_start = spec_.adaptation_delay.value_or(spec_.length / 100),
               .adapts = spec_.adapts});
  Progress progress(first_state, last_state);
  for (Log& log : logs_) {
    if (log.path) log.file = std::make_unique<OutputFile>(*log.path);
    log.write(log.format->header(log.path ? comments : comments.first(0)), progress);
  }

  std::int64_t next_record = write_records(first_state, posterior, progress);
  while (chain.state() < last_state) {
    chain.step();
    ++states_done_;
    if (chain.state() == next_record) next_record = write_records(chain.state(), posterior, progress);
    progress.update(chain.state());
  }

  for (const Log& log : logs_) {
    log.write(log.format->footer(), progress);
    if (log.file) log.file->close();
  }
  write_operator_report(progress);
}

std::int64_t ChainRun::write_records(std::int64_t state, Posterior& posterior, Progress& progress) {
  posterior.refresh_observed();
  std::int64_t next = std::numeric_limits<std::int64_t>::max();
  for (const Log& log : logs_) {
    if (log.every == 0) continue;
    if (state % log.every == 0) log.write(log.format->record(state), progress);
    next = std::min(next, (state / log.every + 1) * log.every);
  }
  return next;
}

void ChainRun::write_operator_report(Progress& progress) const {
  progress.print(format_operator_report(*spec_.schedule, false));
  if (!operator_report_) return;
  const std::filesystem::path extension = operator_report_->extension();
  OutputFile file(*operator_report_);
  file.write(format_operator_report(*spec_.schedule, extension == ".csv" || extension == ".tsv"));
  file.close();
}

}  // namespace harrier
