#include "model/tree_likelihood.h"

#include <numeric>
#include <utility>

namespace harrier {

TreeLikelihood::TreeLikelihood(TreeModel& tree, Clock* clock, std::vector<Input> inputs)
    : tree_(use(tree)), clock_(use_optional(clock)), changed_path_(tree), whole_tree_(tree) {
  for (Input& input : inputs) {
    use(*input.site_model);
    const int vectors = input.partition.slot_count() / 2;
    std::vector<int> slot_of(tree.node_count(), kNoSlot);
    std::iota(slot_of.begin() + tree.tip_count(), slot_of.end() - 1, 0);
    std::vector<int> spare_slots(vectors);
    std::iota(spare_slots.begin(), spare_slots.end(), vectors);
    std::vector<double> invariant_likelihoods(input.partition.invariant_class_count());
    parts_.push_back({std::move(input), slot_of, spare_slots, std::vector<Operation>(vectors + 1),
                      std::move(invariant_likelihoods)});
  }
}

std::vector<PartitionData> TreeLikelihood::partitions() const {
  std::vector<PartitionData> all;
  for (const Part& part : parts_) all.push_back(part.input.partition.data());
  return all;
}

void TreeLikelihood::enlist(std::vector<PartitionData>& partitions) {
  first_partition_ = size_of(partitions);
  for (const Part& part : parts_) partitions.push_back(part.input.partition.data());
}

void TreeLikelihood::plan(bool everything, Transaction& transaction) {
  tasks_.clear();
  if (!everything) {
    changed_path_.add(tree_.changed_nodes());
    if (clock_ != nullptr) changed_path_.add(clock_->changed_branches());
  }
  const std::span<const int> path = changed_path_.take();
  std::span<const int> all_nodes;
  for (Part& part : parts_) {
    const bool whole = everything || part.input.site_model->changed();
    if (whole && all_nodes.empty()) {
      whole_tree_.add_all();
      all_nodes = whole_tree_.take();
    }
    // Outside a step nothing is marked as changed, so the process may differ unannounced.
    if (part.input.site_model->changed() || !changed()) renew_process(part, transaction);
    if (!whole && path.empty()) continue;
    if (plan_part(part, whole ? all_nodes : path, transaction)) continue;
    tasks_.clear();
    return set_log_density(kImpossible, transaction);
  }
}

void TreeLikelihood::renew_process(Part& part, Transaction& transaction) {
  const SiteModel& site_model = *part.input.site_model;
  transaction.set(part.stamp, ++last_stamp_);
  transaction.save(part.invariant_likelihoods);
  for (int index = 0; index < size_of(part.invariant_likelihoods); ++index) {
    double sum = 0;
    for (const int state : part.input.partition.invariant_states(index)) {
      sum += site_model.substitution_model().frequencies()[state];
    }
    part.invariant_likelihoods[index] = site_model.invariant_weight() * sum;
  }
}

bool TreeLikelihood::plan_part(Part& part, std::span<const int> nodes, Transaction& transaction) {
  const SiteModel& site_model = *part.input.site_model;
  bool usable = site_model.is_usable();
  const auto length = [&](int node) {
    const double substitutions = tree_.duration(node) * (clock_ == nullptr ? 1 : clock_->rate(node));
    usable = usable && substitutions >= 0 && substitutions * site_model.rates().back() < kInfinity;
    return substitutions;
  };
  const auto operand = [&](int node) {
    return tree_.is_tip(node) ? Operand{node, kNoSlot, length(node)} : Operand{0, part.slot_of[node], 0};
  };

  transaction.save(std::span(part.spare_slots).first(nodes.size() - 1));
  for (int index = 0; index < size_of(nodes); ++index) {
    const int node = nodes[index];
    Operation& operation = part.operations[index];
    operation = {operand(tree_.children(node)[0]), operand(tree_.children(node)[1]), 0, kNoSlot, part.slot_of[node]};
    if (node == tree_.root()) break;
    operation.length = length(node);
    operation.destination = std::exchange(part.spare_slots[index], operation.previous);
    transaction.set(part.slot_of[node], operation.destination);
  }

  const SubstitutionModel& model = site_model.substitution_model();
  const Process process{.stamp = part.stamp,
                        .eigenvalues = model.eigensystem().values.data(),
                        .imaginary = model.eigensystem().imaginary.data(),
                        .eigenvectors = model.eigensystem().vectors.data(),
                        .inverse_eigenvectors = model.eigensystem().inverse.data(),
                        .root_frequencies = model.frequencies().data(),
                        .category_rates = site_model.rates().data(),
                        .category_weights = site_model.weights().data(),
                        .invariant_likelihoods = part.invariant_likelihoods.data()};
  tasks_.push_back({first_partition_ + static_cast<int>(&part - parts_.data()), size_of(nodes), part.operations.data(),
                    process, ++last_stamp_, part.task_number});
  transaction.set(part.task_number, last_stamp_);
  return usable;
}

void TreeLikelihood::receive(std::span<const double> log_likelihoods, Transaction& transaction) {
  if (tasks_.empty()) return;
  for (int index = 0; index < size_of(tasks_); ++index) {
    transaction.set(parts_[tasks_[index].partition - first_partition_].log_likelihood, log_likelihoods[index]);
  }
  double sum = 0;
  for (const Part& part : parts_) sum += part.log_likelihood;
  set_log_density(sum, transaction);
}

}  // namespace harrier
