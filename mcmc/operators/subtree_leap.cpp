#include "mcmc/operators/subtree_leap.h"

#include <cmath>
#include <numbers>

namespace harrier {

double SubtreeLeapOperator::propose(Random& random, Transaction& transaction) {
  const double draw =
      kernel_ == Kernel::kNormal ? random.normal() : std::tan(std::numbers::pi * (random.uniform() - 0.5));
  const double distance = std::abs(draw) * tuning().value();
  const int node = tree_.advance_cursor();

  list_places(node, distance);
  const double forward = places_.count();
  const BranchSearch::Place place = places_.draw(random);
  tree_.regraft(node, place.node, place.height, transaction);
  list_places(node, distance);
  return std::log(forward / places_.count());
}

void SubtreeLeapOperator::list_places(int node, double distance) {
  const double floor = tree_.height(node);
  const double start = tree_.height(tree_.parent(node));
  places_.clear();
  if (start - distance > floor) places_.add_crossing(tree_.sibling(node), start - distance);

  int below = tree_.parent(node);
  for (; below != tree_.root() && tree_.height(tree_.parent(below)) < start + distance; below = tree_.parent(below)) {
    const double after_turning = 2 * tree_.height(tree_.parent(below)) - start - distance;
    if (!slide_only_ && after_turning > floor) places_.add_crossing(tree_.sibling(below), after_turning);
  }
  places_.add(below, start + distance);
}

}  // namespace harrier
