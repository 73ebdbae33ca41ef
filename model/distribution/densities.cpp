#include "model/distribution/densities.h"

#include <cmath>
#include <numbers>

#include "core/numbers.h"
#include "core/special_functions.h"

namespace harrier::density {
namespace {

/// log x^power, with 0^0 = 1.
double log_power(double x, double power) { return power == 0 ? 0 : power * std::log(x); }

}  // namespace

double uniform(double x, double lower, double upper) {
  return x < lower || x > upper ? kImpossible : -std::log(upper - lower);
}

double exponential(double x, double mean) { return x < 0 ? kImpossible : -std::log(mean) - x / mean; }

double gamma(double x, double shape, double scale) {
  if (shape == 1) return exponential(x, scale);
  if (shape == 0) return one_on_x(x);
  return x <= 0 ? kImpossible : (shape - 1) * std::log(x) - x / scale - shape * std::log(scale) - log_gamma(shape);
}

double inverse_gamma(double x, double shape, double scale) {
  return x <= 0 ? kImpossible : shape * std::log(scale) - (shape + 1) * std::log(x) - scale / x - log_gamma(shape);
}

double normal(double x, double mean, double deviation) {
  const double z = (x - mean) / deviation;
  return -0.5 * (z * z + std::log(2 * std::numbers::pi)) - std::log(deviation);
}

double log_normal(double x, double mu, double sigma) {
  return x <= 0 ? kImpossible : normal(std::log(x), mu, sigma) - std::log(x);
}

double laplace(double x, double mean, double scale) { return -std::log(2 * scale) - std::abs(x - mean) / scale; }

double cauchy(double x, double median, double scale) {
  const double z = (x - median) / scale;
  return -std::log(std::numbers::pi * scale) - std::log1p(z * z);
}

double beta(double x, double alpha, double beta) {
  if (x < 0 || x > 1) return kImpossible;
  return log_power(x, alpha - 1) + log_power(1 - x, beta - 1) + log_gamma(alpha + beta) - log_gamma(alpha) -
         log_gamma(beta);
}

double poisson(double x, double mean) { return x < 0 ? kImpossible : log_power(mean, x) - mean - log_gamma(x + 1); }

double one_on_x(double x) { return x <= 0 ? kImpossible : -std::log(x); }

}  // namespace harrier::density
