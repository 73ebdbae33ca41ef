#include "model/statistic/rate_statistics.h"

#include <cmath>

namespace harrier {

double RateStatistic::evaluate() const {
  double weighted_sum = 0;
  double total_weight = 0;
  for (int node = begin_; node < end_; ++node) {
    const double weight = mode_ == Mode::kMean ? tree_.duration(node) : 1;
    weighted_sum += weight * clock_.rate(node);
    total_weight += weight;
  }
  const double mean = weighted_sum / total_weight;
  if (mode_ == Mode::kMean) return mean;
  double squares = 0;
  for (int node = begin_; node < end_; ++node) squares += std::pow(clock_.rate(node) - mean, 2);
  const double variance = squares / std::max(1.0, total_weight - 1);
  return mode_ == Mode::kVariance ? variance : std::sqrt(variance) / mean;
}

double RateCovariance::evaluate() const {
  const auto each_pair = [&](const auto& visit) {
    for (int node = 0; node < tree_.branch_count(); ++node) {
      if (tree_.parent(node) != tree_.root()) visit(clock_.rate(node), clock_.rate(tree_.parent(node)));
    }
  };
  const double pairs = tree_.branch_count() - 2;
  double child_sum = 0;
  double parent_sum = 0;
  each_pair([&](double child, double parent) {
    child_sum += child;
    parent_sum += parent;
  });
  double products = 0;
  double child_squares = 0;
  double parent_squares = 0;
  each_pair([&](double child, double parent) {
    child -= child_sum / pairs;
    parent -= parent_sum / pairs;
    products += child * parent;
    child_squares += child * child;
    parent_squares += parent * parent;
  });
  return products / std::sqrt(child_squares * parent_squares) * (pairs - 1) / pairs;
}

}  // namespace harrier
