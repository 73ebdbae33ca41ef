#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/chains/network.h"
#include "app/outcome.h"

namespace harrier {

/// The processes that a launcher started for this run: just this one, unless it came from mpirun or srun.
class World {
 public:
  /// Loads MPI only if `wanted`, and only under a launcher of several ranks.
  explicit World(bool wanted);

  int rank() const { return rank_; }
  int size() const { return size_; }
  /// Among the ranks on this node.
  int local_rank() const { return local_rank_; }

  int local_size() const { return local_size_; }
  /// The ranks that may run on the same cores as this one, itself included.
  int sharers() const { return sharers_; }

  std::vector<std::string> all_gather(const std::string& message);

  /// Runs `step` on every rank. If it throws on any, they all get the first such outcome.
  std::optional<Outcome> first_failure(const std::function<void()>& step);

 private:
  std::unique_ptr<Network> network_;
  int rank_ = 0;
  int size_ = 1;
  int local_rank_ = 0;

  int local_size_ = 1;
  int sharers_ = 1;
};

}  // namespace harrier
