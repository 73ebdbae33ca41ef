#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/session.h"

namespace harrier {

/// The first states of an analysis on one placement. Tuning is off, so every placement visits the same states.
struct Trial {
  std::string failure{};
  std::vector<double> seconds{};          ///< [state]: from the first to the end of this one.
  std::vector<double> log_likelihoods{};  ///< Every result that the engine gave, in order.
  std::size_t peak_host_bytes = 0;

  bool worked() const { return failure.empty(); }
  /// Over the first `states`, or over all if there are fewer.
  double states_per_second(std::size_t states = SIZE_MAX) const;
};

/// Samples for about that long in a child process, which leaves the session as it was and survives a GPU's failure.
Trial run_trial(Session& session, const Placement& placement, double seconds);

/// How many times as fast the first is, over the states that both reached. Both must have worked.
double speed_ratio(const Trial& first, const Trial& second);

}  // namespace harrier
