#pragma once

#include "mcmc/operator.h"
#include "mcmc/operators/branch_search.h"

namespace harrier {

/// Prunes a subtree and regrafts it at the same height on another branch, chosen uniformly. H = 0.
class FixedHeightRegraftOperator final : public Operator {
 public:
  explicit FixedHeightRegraftOperator(TreeModel& tree) : tree_(tree), places_(tree) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  TreeModel& tree_;
  BranchSearch places_;
};

/// Wilson and Balding (1998): regrafts a subtree on any branch that reaches above it, at a uniform height.
/// H = log(new range of heights / old range). The root stays where it is.
class WilsonBaldingOperator final : public Operator {
 public:
  explicit WilsonBaldingOperator(TreeModel& tree) : tree_(tree) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  TreeModel& tree_;
};

}  // namespace harrier
