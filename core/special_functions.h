#pragma once

namespace harrier {

// None of these throws: an argument outside the domain gives NaN.

double log_gamma(double x);

/// Quantile of the standard normal distribution.
double normal_quantile(double probability);

/// Quantile of the gamma distribution with unit scale.
double gamma_quantile(double probability, double shape);

}  // namespace harrier
