#pragma once

#include "core/numbers.h"
#include "core/random.h"
#include "mcmc/tuning.h"
#include "model/transaction.h"

namespace harrier {

/// A Metropolis-Hastings proposal.
class Operator {
 public:
  virtual ~Operator() = default;

  /// Changes the state and returns the log Hastings ratio. kImpossible is a rejection, never a redraw.
  virtual double propose(Random& random, Transaction& transaction) = 0;

  Tuning& tuning() { return tuning_; }

 protected:
  explicit Operator(Tuning tuning = {}) : tuning_(tuning) {}

  /// Uniform on (f, 1 / f), for the tuned scale factor f.
  double draw_scale(Random& random) const { return random.uniform(tuning_.value(), 1 / tuning_.value()); }

 private:
  Tuning tuning_;
};

}  // namespace harrier
