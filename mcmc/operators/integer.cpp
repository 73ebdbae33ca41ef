#include "mcmc/operators/integer.h"

#include <cmath>

namespace harrier {

double UniformIntegerOperator::propose(Random& random, Transaction& transaction) {
  for (int draw = 0; draw < count_; ++draw) {
    const std::optional<int> picked = parameter_.pick(random);
    if (!picked) return kImpossible;
    const int index = *picked;
    const Bounds bounds = parameter_.bounds(index).intersect(limits_);
    if (!bounds.contains(parameter_.value(index))) return kImpossible;  // The move could not come back.
    const double lowest = std::ceil(bounds.lower);
    parameter_.set(index, lowest + random.below(static_cast<int>(std::floor(bounds.upper) - lowest) + 1), transaction);
  }
  return 0;
}

double RandomWalkIntegerOperator::propose(Random& random, Transaction& transaction) {
  const std::optional<int> picked = parameter_.pick(random);
  if (!picked) return kImpossible;
  const int index = *picked;
  const Bounds bounds = parameter_.bounds(index);
  double value = parameter_.value(index) + (random.below_except(2 * window_ + 1, window_) - window_);
  if (value < bounds.lower) {
    value = 2 * std::ceil(bounds.lower) - 1 - value;
  } else if (value > bounds.upper) {
    value = 2 * std::floor(bounds.upper) + 1 - value;
  }
  if (!bounds.contains(value)) return kImpossible;
  parameter_.set(index, value, transaction);
  return 0;
}

}  // namespace harrier
