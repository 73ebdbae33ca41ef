#include "core/special_functions.h"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>

namespace harrier {
namespace {

namespace policies = boost::math::policies;
using Quiet =
    policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                     policies::pole_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>,
                     policies::rounding_error<policies::ignore_error>>;

}  // namespace

double log_gamma(double x) { return boost::math::lgamma(x, Quiet()); }

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, Quiet());
}

double gamma_quantile(double probability, double shape) {
  // Boost's iteration slows down without limit as the shape grows. Here Wilson and Hilferty's
  // cube is already exact to about 1e-13.
  constexpr double kHugeShape = 1e8;
  if (shape > kHugeShape) {
    return shape * std::pow(1 - 1 / (9 * shape) + normal_quantile(probability) / (3 * std::sqrt(shape)), 3);
  }
  return boost::math::gamma_p_inv(shape, probability, Quiet());
}

}  // namespace harrier
