#pragma once

#include <span>
#include <vector>

#include "likelihood/engine.h"
#include "likelihood/partition.h"
#include "model/clock/clock.h"
#include "model/path_to_root.h"
#include "model/substitution/site_model.h"
#include "model/term.h"

namespace harrier {

/// The probability of one or more partitions on a tree (Felsenstein 1981). compute() and update() only plan the
/// engine's tasks; the posterior runs them and hands the results to receive().
class TreeLikelihood final : public Term {
 public:
  struct Input {
    Partition partition;
    SiteModel* site_model;
  };

  /// Without a clock, every branch has rate 1.
  TreeLikelihood(TreeModel& tree, Clock* clock, std::vector<Input> inputs);

  /// Appends this likelihood's partitions to the list from which the engine will be made.
  void enlist(std::vector<PartitionData>& partitions);
  std::vector<PartitionData> partitions() const;

  void compute(Transaction& transaction) override { plan(true, transaction); }
  void update(Transaction& transaction) override { plan(clock_ != nullptr && clock_->all_changed(), transaction); }

  std::span<const Task> tasks() const { return tasks_; }
  void receive(std::span<const double> log_likelihoods, Transaction& transaction);

 private:
  struct Part {
    Input input;
    std::vector<int> slot_of;  ///< [node]
    /// Operation k writes to spare_slots[k]. So rejected steps reuse the same few slots, which stay in cache.
    std::vector<int> spare_slots;
    std::vector<Operation> operations;
    std::vector<double> invariant_likelihoods;
    std::uint64_t stamp = 0;
    std::uint64_t task_number = 0;
    double log_likelihood = 0;
  };

  void plan(bool everything, Transaction& transaction);
  /// Adds the part's task for these nodes. Returns false if its model or a branch length is not usable.
  bool plan_part(Part& part, std::span<const int> nodes, Transaction& transaction);
  void renew_process(Part& part, Transaction& transaction);

  TreeModel& tree_;
  Clock* clock_;
  std::vector<Part> parts_;
  PathToRoot changed_path_;
  PathToRoot whole_tree_;
  std::vector<Task> tasks_;
  int first_partition_ = 0;
  std::uint64_t last_stamp_ = 0;
};

}  // namespace harrier
