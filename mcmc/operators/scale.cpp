#include "mcmc/operators/scale.h"

#include <algorithm>
#include <cmath>

namespace harrier {

double ScaleOperator::propose(Random& random, Transaction& transaction) {
  if (!every_element_) return scale_element(random.below(parameter_.size()), random, transaction);
  // A bound may depend on another element, as with node heights. The reverse move must then take them in the
  // opposite order, so either order is drawn.
  const bool backwards = random.below(2) == 0;
  double log_hastings = 0;
  for (int count = 0; count < parameter_.size() && log_hastings != kImpossible; ++count) {
    log_hastings += scale_element(backwards ? parameter_.size() - 1 - count : count, random, transaction);
  }
  return log_hastings;
}

double ScaleOperator::scale_element(int index, Random& random, Transaction& transaction) {
  const Bounds bounds = parameter_.bounds(index);
  const double origin = std::isfinite(bounds.lower) ? bounds.lower : std::isfinite(bounds.upper) ? bounds.upper : 0;
  const double scale = draw_scale(random);
  const double value = origin + scale * (parameter_.value(index) - origin);
  // Rounding onto the origin, or overflowing, could never be undone.
  if (!bounds.contains(value) || value == origin || !std::isfinite(value)) return kImpossible;
  parameter_.set(index, value, transaction);
  return -std::log(scale);
}

double UpDownOperator::propose(Random& random, Transaction& transaction) {
  const double scale = draw_scale(random);
  bool reversible = true;
  const auto multiply = [&](const std::vector<Parameter*>& parameters, double factor) {
    int count = 0;
    for (Parameter* parameter : parameters) {
      for (int index = 0; index < parameter->size(); ++index, ++count) {
        const double value = parameter->value(index);
        reversible = reversible && (value == 0 || std::isnormal(value * factor));
        parameter->set(index, value * factor, transaction);
      }
    }
    return count;
  };
  const int ups = multiply(up_, scale);
  const int downs = multiply(down_, 1 / scale);
  const auto valid = [](const Parameter* parameter) { return parameter->within_bounds(); };
  if (!reversible || !std::all_of(up_.begin(), up_.end(), valid) || !std::all_of(down_.begin(), down_.end(), valid)) {
    return kImpossible;
  }
  return (degrees_of_freedom_.value_or(ups - downs) - 2) * std::log(scale);
}

}  // namespace harrier
