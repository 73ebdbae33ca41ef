#pragma once

#include <span>
#include <vector>

#include "likelihood/engine.h"
#include "likelihood/partition.h"
#include "model/clock/clock.h"
#include "model/substitution/site_model.h"
#include "model/term.h"
#include "model/vector_cache.h"

namespace harrier {

/// The probability of one or more partitions on a tree (Felsenstein 1981). compute() and update() only plan the
/// engine's tasks; the posterior runs them and hands the results to receive(). The substitution models must be
/// reversible.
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

  /// Adapts the plans to the engine that will run them.
  void plan_for(const Engine& engine);

  void compute(Transaction& transaction) override;
  void update(Transaction& transaction) override;

  std::span<const Task> tasks() const { return tasks_; }
  void receive(std::span<const double> log_likelihoods, Transaction& transaction);

  /// For each partition, the node at which its likelihood was summed. That affects the rounding, so it is part of the
  /// chain's state.
  std::vector<int> anchors() const;
  /// For use between steps, before a full computation. Returns false if they are not internal nodes, one a partition.
  bool reset_anchors(std::span<const int> anchors);

 private:
  struct Part {
    Input input;
    VectorCache cache;
    std::vector<double> invariant_likelihoods;
    int anchor;
    std::uint64_t stamp = 0;
    double log_likelihood = 0;
    /// Only the first is journalled, so the two are equal if the last plan was accepted.
    std::uint64_t accepted_plan = 0;
    std::uint64_t last_plan = 0;
  };

  /// Adds the part's task. Returns false if its model or a branch length is not usable.
  bool plan(Part& part, const ChangeRegion& region, Transaction& transaction);
  void give_up(Transaction& transaction);
  void renew_process(Part& part, Transaction& transaction);

  TreeModel& tree_;
  Clock* clock_;
  std::vector<Part> parts_;
  ChangeRegion local_;
  ChangeRegion whole_;
  std::vector<Task> tasks_;
  int first_partition_ = 0;
  std::uint64_t last_stamp_ = 0;
};

}  // namespace harrier
