#pragma once

#include <string>

namespace harrier {

enum ExitCode { kFinished = 0, kFailed = 1, kBadInput = 2, kNoDevice = 3, kStopped = 99 };

/// How a command, or one chain of it, ended.
struct Outcome {
  int exit_code = kFinished;
  std::string error{};
  std::string report{};  ///< A chain's run report, if it wrote one.

  /// For the exception that is being handled.
  static Outcome of_exception();
};

}  // namespace harrier
