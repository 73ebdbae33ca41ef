#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/beast_version.h"
#include "io/logs/output_plan.h"

namespace harrier {

enum class Command { kRun, kCheck, kEvaluate, kCompare, kDevices, kNone };

struct Options {
  Command command = Command::kNone;  ///< kNone once help or the version has been printed.
  std::string command_line;
  std::string analysis_file;
  std::string state_file;
  std::string device = "auto";
  std::vector<std::string> places;  ///< LIKELIHOOD=DEVICE
  std::string beagle_order;
  int beagle_instances = 1;
  int threads = 0;  ///< The most to use; 0 for no limit.
  std::uint64_t seed = 0;
  std::optional<std::int64_t> chain_length;
  std::optional<std::int64_t> log_every;
  std::optional<Release> beast_version;
  OutputOptions output;
  bool sample_prior = false;
  bool work_beside_analysis = false;
  bool adapts = true;
  std::optional<double> target_acceptance;
  double compare_seconds = 3;
  bool json = false;
  bool test = false;
};

/// Throws InputError for bad usage.
Options parse_options(int argc, const char* const* argv);

}  // namespace harrier
