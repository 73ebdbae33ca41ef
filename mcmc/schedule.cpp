#include "mcmc/schedule.h"

#include <algorithm>
#include <cmath>

namespace harrier {

Schedule::Schedule(std::vector<Move*> moves, Decay decay) : moves_(std::move(moves)), decay_(decay) {
  double total = 0;
  for (const Move* move : moves_) cumulative_weights_.push_back(total += move->weight);
}

Move& Schedule::draw(Random& random) const {
  const double point = random.uniform() * cumulative_weights_.back();
  return *moves_[std::lower_bound(cumulative_weights_.begin(), cumulative_weights_.end(), point) -
                 cumulative_weights_.begin()];
}

double Schedule::gain(double uses) const {
  if (decay_ == Decay::kSqrt) return 1 / std::sqrt(uses);
  if (decay_ == Decay::kLinear) return 1 / uses;
  if (decay_ == Decay::kPower) return std::pow(uses, -0.5556);
  // 1 / log m is still 0.07 after a million uses, and tuning that keeps following the state biases the chain.
  // So a faster decay takes over after about 150 uses.
  constexpr double kHandOver = 150;
  return uses < kHandOver ? 1 / std::log(uses) : std::sqrt(kHandOver / uses) / std::log(kHandOver);
}

void Schedule::adapt(Move& move, double acceptance_probability) const {
  Tuning& tuning = move.proposal->tuning();
  if (!move.adapts || !tuning.exists()) return;
  const double step = gain(static_cast<double>(move.adaptations++) + 2);
  tuning.set_theta(tuning.theta() + step * (acceptance_probability - move.target_acceptance));
}

}  // namespace harrier
