#pragma once

#include <cmath>

#include "mcmc/operator.h"
#include "mcmc/operators/branch_search.h"

namespace harrier {

/// Slides a subtree's attachment up the path to the root, or down into one of the m branches of its sibling's
/// subtree that cross the new height. H = log m going down, and -log m of the way back going up.
class SubtreeSlideOperator final : public Operator {
 public:
  /// The shift is normal with deviation `size`, or uniform within size / 2 either way.
  SubtreeSlideOperator(TreeModel& tree, double size, bool gaussian)
      : Operator({Tuning::Kind::kSize, size}), tree_(tree), gaussian_(gaussian), places_(tree) {}

  double propose(Random& random, Transaction& transaction) override {
    const int node = tree_.advance_cursor();
    const double old_height = tree_.height(tree_.parent(node));
    const double height = old_height + tuning().value() * (gaussian_ ? random.normal() : random.uniform() - 0.5);
    places_.clear();
    if (height < old_height) {
      if (height > tree_.height(node)) places_.add_crossing(tree_.sibling(node), height);
      if (places_.count() == 0) return kImpossible;
      tree_.regraft(node, places_.draw(random).node, height, transaction);
      return std::log(places_.count());
    }
    int below = tree_.parent(node);
    while (below != tree_.root() && tree_.height(tree_.parent(below)) < height) below = tree_.parent(below);
    tree_.regraft(node, below, height, transaction);
    places_.add_crossing(tree_.sibling(node), old_height);
    return -std::log(std::max(1, places_.count()));
  }

 private:
  TreeModel& tree_;
  bool gaussian_;
  BranchSearch places_;
};

}  // namespace harrier
