#pragma once

#include "model/clock/clock.h"
#include "model/tree_model.h"

namespace harrier {

/// A summary of the rates on the external branches, the internal ones, or both.
class RateStatistic final : public ScalarStatistic {
 public:
  /// The mean is weighted by time. The other two are unweighted, with the divisor count - 1.
  enum class Mode { kMean, kVariance, kCoefficientOfVariation };

  RateStatistic(TreeModel& tree, Clock& clock, Mode mode, bool external, bool internal)
      : tree_(use(tree)),
        clock_(use(clock)),
        mode_(mode),
        begin_(external ? 0 : tree.tip_count()),
        end_(internal ? tree.branch_count() : tree.tip_count()) {}

 private:
  double evaluate() const override;

  TreeModel& tree_;
  Clock& clock_;
  Mode mode_;
  int begin_;
  int end_;
};

/// BEAST's "covariance" of the rates of parent and child branches. It is their correlation times (m - 1) / m,
/// for m pairs.
class RateCovariance final : public ScalarStatistic {
 public:
  RateCovariance(TreeModel& tree, Clock& clock) : tree_(use(tree)), clock_(use(clock)) {}

 private:
  double evaluate() const override;

  TreeModel& tree_;
  Clock& clock_;
};

}  // namespace harrier
