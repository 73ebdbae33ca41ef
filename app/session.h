#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/options.h"
#include "io/analysis.h"
#include "io/beast_state.h"
#include "likelihood/devices/device.h"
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
  const std::vector<PartitionData>& partitions() const { return partitions_; }
  std::int64_t first_state() const { return loaded_ ? loaded_->state : 0; }

  /// Chooses the device and makes its engine.
  void start_engine();
  const Device& device() const { return device_; }
  int threads() const { return threads_; }

  /// The chain's posterior, computed at the current state. Throws InputError if that has probability 0.
  std::unique_ptr<Posterior> start(const ChainSpec& chain);

 private:
  [[noreturn]] void explain_impossible(const Term& term) const;

  const Options& options_;
  std::unique_ptr<Analysis> analysis_;
  std::optional<LoadedState> loaded_;
  std::vector<TreeLikelihood*> likelihoods_;
  std::vector<PartitionData> partitions_;
  Device device_;
  int threads_ = 1;
  std::unique_ptr<Engine> engine_;
};

}  // namespace harrier
