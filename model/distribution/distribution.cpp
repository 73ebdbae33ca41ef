#include "model/distribution/distribution.h"

#include <cmath>

#include "core/special_functions.h"

namespace harrier {

LogNormalShape LogNormalShape::from(Form form, double location, double spread) {
  if (form == Form::kLogScale) return {location, spread};
  if (form == Form::kLogPrecision) return {location, 1 / std::sqrt(spread)};
  const double variance = form == Form::kRealScale ? std::log1p(std::pow(spread / location, 2)) : spread * spread;
  return {std::log(location) - variance / 2, std::sqrt(variance)};
}

LogNormalDistribution::LogNormalDistribution(LogNormalShape::Form form, Parameter& location, Parameter& spread,
                                             double offset)
    : QuantileDistribution(offset), form_(form), location_(use(location)), spread_(use(bounded(spread, kNonNegative))) {
  using enum LogNormalShape::Form;
  if (form == kRealScale || form == kRealMeanLogSigma) location.restrict_to(kNonNegative);
}

void LogNormalDistribution::fill_quantiles(std::span<double> out) {
  const int count = size_of(out);
  if (size_of(normal_quantiles_) != count) {
    normal_quantiles_.resize(count);
    for (int c = 0; c < count; ++c) normal_quantiles_[c] = normal_quantile(midpoint(c, count));
  }
  const auto [mu, sigma] = LogNormalShape::from(form_, location_.value(0), spread_.value(0));
  for (int c = 0; c < count; ++c) out[c] = std::exp(mu + sigma * normal_quantiles_[c]);
}

void ExponentialDistribution::fill_quantiles(std::span<double> out) {
  for (int c = 0; c < size_of(out); ++c) out[c] = -mean_.value(0) * std::log1p(-midpoint(c, size_of(out)));
}

void GammaDistribution::fill_quantiles(std::span<double> out) {
  const double shape = shape_.value(0);
  double scale = second_.value(0);
  if (meaning_ == Second::kRate) scale = 1 / scale;
  if (meaning_ == Second::kMean) scale /= shape;
  for (int c = 0; c < size_of(out); ++c) out[c] = scale * gamma_quantile(midpoint(c, size_of(out)), shape);
}

}  // namespace harrier
