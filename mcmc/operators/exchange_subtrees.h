#pragma once

#include "mcmc/operator.h"
#include "model/tree_model.h"

namespace harrier {

/// Swaps two subtrees, if each is lower than the other's parent. H = 0.
class ExchangeOperator final : public Operator {
 public:
  /// A narrow exchange takes a node and its uncle; a wide one takes any two.
  enum class Reach { kNarrow, kWide };

  ExchangeOperator(TreeModel& tree, Reach reach) : tree_(tree), reach_(reach) {}

  double propose(Random& random, Transaction& transaction) override {
    if (tree_.tip_count() < 3) return kImpossible;
    const int first = tree_.advance_cursor();
    if (reach_ == Reach::kNarrow && tree_.parent(first) == tree_.root()) return kImpossible;
    const int second = reach_ == Reach::kNarrow ? tree_.sibling(tree_.parent(first))
                                                : random.below_except(tree_.branch_count(), first);
    // Neither can then lie within the other.
    const auto fits = [&](int node, int other) { return tree_.height(node) < tree_.height(tree_.parent(other)); };
    if (tree_.parent(first) == tree_.parent(second) || !fits(first, second) || !fits(second, first)) return kImpossible;
    tree_.exchange(first, second, transaction);
    // The way back starts from the uncle, which now stands where the node did.
    if (reach_ == Reach::kNarrow) tree_.move_cursor(second, transaction);
    return 0;
  }

 private:
  TreeModel& tree_;
  Reach reach_;
};

}  // namespace harrier
