#pragma once

#include "mcmc/operator.h"
#include "model/parameter.h"

namespace harrier {

/// Adds a step, uniform on (-window, window), to one element.
class RandomWalkOperator final : public Operator {
 public:
  enum class Boundary {
    kReflecting,
    kRejecting,
    kLog,    ///< Walks on log(x - lower).
    kLogit,  ///< Walks on the logit of x's place between its bounds.
  };

  RandomWalkOperator(Parameter& parameter, double window, Boundary boundary)
      : Operator({Tuning::Kind::kSize, window}), parameter_(parameter), boundary_(boundary) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  Parameter& parameter_;
  Boundary boundary_;
};

/// Draws one element afresh, uniformly within its current bounds and `limits`, which together must be finite.
class UniformOperator final : public Operator {
 public:
  UniformOperator(Parameter& parameter, Bounds limits) : parameter_(parameter), limits_(limits) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  Parameter& parameter_;
  Bounds limits_;
};

}  // namespace harrier
