#pragma once

#include <span>
#include <vector>

#include "model/parameter.h"

namespace harrier {

/// A distribution of rates whose own parameters may be sampled. It starts at `offset`.
class QuantileDistribution : public Node {
 public:
  /// Sets out[c] to the quantile (c + 1/2) / out.size().
  void midpoint_quantiles(std::span<double> out) {
    fill_quantiles(out);
    for (double& quantile : out) quantile += offset_;
  }

 protected:
  explicit QuantileDistribution(double offset) : offset_(offset) {}
  static double midpoint(int index, int count) { return (index + 0.5) / count; }

 private:
  virtual void fill_quantiles(std::span<double> out) = 0;

  double offset_;
};

/// The mean mu and deviation sigma of the logarithm.
struct LogNormalShape {
  enum class Form {
    kLogScale,         ///< mu and sigma themselves.
    kLogPrecision,     ///< mu and 1 / sigma^2.
    kRealScale,        ///< The variable's mean m and deviation s: sigma^2 = log(1 + s^2/m^2), mu = log m - sigma^2/2.
    kRealMeanLogSigma  ///< m and sigma: mu = log m - sigma^2/2.
  };

  static LogNormalShape from(Form form, double location, double spread);

  double mu;
  double sigma;
};

class LogNormalDistribution final : public QuantileDistribution {
 public:
  LogNormalDistribution(LogNormalShape::Form form, Parameter& location, Parameter& spread, double offset);

 private:
  void fill_quantiles(std::span<double> out) override;

  LogNormalShape::Form form_;
  Parameter& location_;
  Parameter& spread_;
  std::vector<double> normal_quantiles_;
};

class ExponentialDistribution final : public QuantileDistribution {
 public:
  ExponentialDistribution(Parameter& mean, double offset)
      : QuantileDistribution(offset), mean_(use(bounded(mean, kNonNegative))) {}

 private:
  void fill_quantiles(std::span<double> out) override;

  Parameter& mean_;
};

class GammaDistribution final : public QuantileDistribution {
 public:
  enum class Second { kScale, kRate, kMean };

  GammaDistribution(Parameter& shape, Second meaning, Parameter& second, double offset)
      : QuantileDistribution(offset),
        shape_(use(bounded(shape, kNonNegative))),
        meaning_(meaning),
        second_(use(bounded(second, kNonNegative))) {}

 private:
  void fill_quantiles(std::span<double> out) override;

  Parameter& shape_;
  Second meaning_;
  Parameter& second_;
};

}  // namespace harrier
