#include "mcmc/tuning.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace harrier {

double Tuning::theta() const {
  if (kind_ == Kind::kSize) return std::log(value_);
  if (kind_ == Kind::kPrecisionFactor) return std::sqrt(value_ - 1);
  return std::log(1 / value_ - 1) / (kind_ == Kind::kScaleFactorBase10 ? std::numbers::ln10 : 1);
}

void Tuning::set_theta(double theta) {
  // An operator that always or never accepts would otherwise drive its size to infinity or zero.
  const auto bounded_exp = [](double x) { return std::exp(std::clamp(x, -30.0, 30.0)); };
  if (kind_ == Kind::kSize) {
    value_ = bounded_exp(theta);
  } else if (kind_ == Kind::kPrecisionFactor) {
    value_ = 1 + std::pow(std::max(theta, 0.0), 2);
  } else {
    value_ = 1 / (1 + bounded_exp(theta * (kind_ == Kind::kScaleFactorBase10 ? std::numbers::ln10 : 1)));
  }
}

}  // namespace harrier
