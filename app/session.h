#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/options.h"
#include "io/analysis.h"
#include "io/beast_state.h"
#include "io/placement_record.h"
#include "likelihood/devices/placement.h"
#include "model/posterior.h"

namespace harrier {

/// An analysis as the options shape it: what run, check and evaluate all start from. Writes no file.
class Session {
 public:
  /// Reads the analysis and any state file, and prints the reader's notices.
  explicit Session(const Options& options);

  Analysis& analysis() const { return *analysis_; }
  /// The tree likelihoods that some chain samples or logs.
  const std::vector<TreeLikelihood*>& likelihoods() const { return likelihoods_; }
  /// Their partitions. Empty when the prior is sampled.
  const Workload& workload() const { return workload_; }
  std::uint64_t seed() const { return options_.seed; }
  /// The length of all the chains.
  std::int64_t total_states() const;
  std::int64_t first_state() const { return loaded_ ? loaded_->state : 0; }

  /// Stops start() from comparing its result with that in a loaded state file.
  void forget_saved_density() { loaded_.reset(); }

  PlacementRecord record_of(const Placement& placement) const;
  /// Pins the placement's GPUs, and makes its engine. Null if there is no likelihood.
  std::unique_ptr<Engine> start_engine(const Placement& placement) const;

  /// The chain's posterior, computed at the current state. Throws InputError if that has probability 0.
  std::unique_ptr<Posterior> start(const ChainSpec& chain, Engine* engine);

 private:
  [[noreturn]] void explain_impossible(const Term& term) const;

  const Options& options_;
  std::unique_ptr<Analysis> analysis_;
  std::optional<LoadedState> loaded_;
  std::vector<TreeLikelihood*> likelihoods_;
  Workload workload_;
};

}  // namespace harrier
