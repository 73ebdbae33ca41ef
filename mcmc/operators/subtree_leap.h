#pragma once

#include "mcmc/operator.h"
#include "mcmc/operators/branch_search.h"

namespace harrier {

/// Moves a subtree's attachment to one of the places at a random path distance from where it is.
/// H = log(places from the old position) - log(places from the new).
class SubtreeLeapOperator final : public Operator {
 public:
  enum class Kernel { kNormal, kCauchy };

  /// With `slide_only`, the attachment moves only up or down, never into a cousin's subtree.
  SubtreeLeapOperator(TreeModel& tree, double size, Kernel kernel, bool slide_only)
      : Operator({Tuning::Kind::kSize, size}), tree_(tree), kernel_(kernel), slide_only_(slide_only), places_(tree) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  void list_places(int node, double distance);

  TreeModel& tree_;
  Kernel kernel_;
  bool slide_only_;
  BranchSearch places_;
};

}  // namespace harrier
