#include "mcmc/operators/random_walk.h"

#include <algorithm>
#include <cmath>

namespace harrier {

double RandomWalkOperator::propose(Random& random, Transaction& transaction) {
  const std::optional<int> picked = parameter_.pick(random);
  if (!picked) return kImpossible;
  const int index = *picked;
  const auto [lower, upper] = parameter_.bounds(index);
  const double old_value = parameter_.value(index);
  // A window as wide as the range already reaches all of it with one reflection. A wider one only loses digits.
  const double window =
      boundary_ == Boundary::kReflecting ? std::min(tuning().value(), upper - lower) : tuning().value();
  const double step = random.uniform(-window, window);

  double value = old_value + step;
  double log_hastings = 0;
  if (boundary_ == Boundary::kReflecting) {
    if (value < lower) value = 2 * lower - value;
    if (value > upper) value = 2 * upper - value;
  } else if (boundary_ == Boundary::kLog) {
    value = lower + (old_value - lower) * std::exp(step);
    log_hastings = std::log((value - lower) / (old_value - lower));
  } else if (boundary_ == Boundary::kLogit) {
    value = lower + (upper - lower) / (1 + (upper - old_value) / (old_value - lower) * std::exp(-step));
    log_hastings = std::log((value - lower) / (old_value - lower) * (upper - value) / (upper - old_value));
  }
  if (!Bounds{lower, upper}.contains(value)) return kImpossible;
  parameter_.set(index, value, transaction);
  return log_hastings;
}

double UniformOperator::propose(Random& random, Transaction& transaction) {
  const std::optional<int> picked = parameter_.pick(random);
  if (!picked) return kImpossible;
  const int index = *picked;
  const Bounds bounds = parameter_.bounds(index).intersect(limits_);
  if (!bounds.contains(parameter_.value(index))) return kImpossible;  // The move could not come back.
  parameter_.set(index, random.uniform(bounds.lower, bounds.upper), transaction);
  return 0;
}

}  // namespace harrier
