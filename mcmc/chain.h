#pragma once

#include <chrono>
#include <cstdint>

#include "mcmc/schedule.h"
#include "model/posterior.h"

namespace harrier {

struct ChainSettings {
  std::uint64_t seed = 1;
  std::int64_t first_state = 0;
  /// Operators are tuned, and their acceptance counted, from this state on.
  std::int64_t adaptation_start = 0;
  /// The chain samples the posterior to this power.
  double power = 1;
  bool adapts = true;
  bool audits = true;
};

/// A Metropolis-Hastings chain. Each step draws from its own random stream, so the chain is fixed by the seed, the
/// state number, the model's sources and the tuning.
class Chain {
 public:
  /// The posterior must be computed and finite.
  Chain(Posterior& posterior, const Schedule& schedule, const ChainSettings& settings);

  std::int64_t state() const { return state_; }
  void step();
  /// Call after setting the sources by other means than a step.
  void recompute();

 private:
  bool audit_is_due() const;

  Posterior& posterior_;
  const Schedule& schedule_;
  ChainSettings settings_;
  Random random_;
  Transaction transaction_;
  std::int64_t state_;
  double log_density_;
};

}  // namespace harrier
