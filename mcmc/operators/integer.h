#pragma once

#include "mcmc/operator.h"
#include "model/parameter.h"

namespace harrier {

/// `count` times, sets a random element to a uniform whole number within its bounds and `limits`, which together
/// must hold fewer than 2^31.
class UniformIntegerOperator final : public Operator {
 public:
  UniformIntegerOperator(Parameter& parameter, Bounds limits, int count)
      : parameter_(parameter), limits_(limits), count_(count) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  Parameter& parameter_;
  Bounds limits_;
  int count_;
};

/// Moves one element by up to `window` whole steps either way. It is mirrored half a step beyond each bound, which
/// keeps the move symmetric.
class RandomWalkIntegerOperator final : public Operator {
 public:
  RandomWalkIntegerOperator(Parameter& parameter, int window) : parameter_(parameter), window_(window) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  Parameter& parameter_;
  int window_;
};

}  // namespace harrier
