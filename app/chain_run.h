#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "app/console.h"
#include "io/analysis.h"
#include "io/logs/log_format.h"
#include "io/logs/output_file.h"
#include "io/logs/output_plan.h"
#include "mcmc/chain.h"

namespace harrier {

/// One <mcmc> element from its first state to its last, with its logs.
class ChainRun {
 public:
  /// Claims the chain's outputs, and writes nothing.
  ChainRun(const ChainSpec& spec, OutputPlan& outputs);

  const ChainSpec& spec() const { return spec_; }
  std::vector<std::string> output_paths() const;
  std::int64_t states_done() const { return states_done_; }

  /// `comments` head each trace file.
  void run(Posterior& posterior, std::uint64_t seed, std::int64_t first_state, std::span<const std::string> comments);

 private:
  struct Log {
    std::int64_t every;
    std::unique_ptr<LogFormat> format;
    std::optional<std::filesystem::path> path;
    std::unique_ptr<OutputFile> file;

    void write(const std::string& text, Progress& progress) const;
  };

  /// Writes the records that are due, and returns the next state at which any is.
  std::int64_t write_records(std::int64_t state, Posterior& posterior, Progress& progress);
  void write_operator_report(Progress& progress) const;

  const ChainSpec& spec_;
  std::vector<Log> logs_;
  std::optional<std::filesystem::path> operator_report_;
  std::int64_t states_done_ = 0;
};

}  // namespace harrier
