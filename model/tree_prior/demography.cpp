#include "model/tree_prior/demography.h"

#include <cmath>
#include <numbers>

namespace harrier {

PopulationCurve::PopulationCurve(double size, double growth_rate, double share)
    : size_(size), log_size_(std::log(size)), growth_rate_(growth_rate), share_(share) {}

PopulationCurve PopulationCurve::logistic(double size, double growth_rate, double half_time) {
  return {size, growth_rate, 1 / std::expm1(growth_rate * half_time)};
}

double PopulationCurve::log_size(double time) const {
  const double growth = growth_rate_ * time;
  return log_size_ - (share_ == 1 ? growth : std::log1p(share_ * std::expm1(growth)));
}

double PopulationCurve::intensity(double start, double end) const {
  const double span = end - start;
  if (growth_rate_ == 0 || span == 0) return span / size_;
  const double growing = std::exp(growth_rate_ * start) * std::expm1(growth_rate_ * span) / growth_rate_;
  return (share_ == 1 ? growing : span + share_ * (growing - span)) / size_;
}

Demography::Demography(const Parameters& parameters) : parameters_(parameters) {
  use(bounded(*parameters.size, kNonNegative));
  use_optional(parameters.growth);
  if (parameters.half_time == nullptr) return;
  use(bounded(*parameters.half_time, kNonNegative));
  parameters.growth->restrict_to(kNonNegative);
}

PopulationCurve Demography::curve(double youngest_tip) const {
  const double size = parameters_.size->value(0);
  double rate = parameters_.growth == nullptr ? 0 : parameters_.growth->value(0);
  if (parameters_.growth_is_doubling_time) rate = std::numbers::ln2 / rate;
  if (parameters_.half_time == nullptr) return PopulationCurve::exponential(size, rate);
  return PopulationCurve::logistic(size, rate, parameters_.half_time->value(0) - youngest_tip);
}

}  // namespace harrier
