#include "mcmc/tempering.h"

#include <cmath>
#include <numeric>

#include "core/numbers.h"
#include "core/random.h"

namespace harrier {

Tempering::Swaps Tempering::swap(std::uint64_t seed, std::int64_t state, std::span<const double> log_densities) const {
  const int count = size_of(powers);
  Random random(seed, Random::kSwapStreams + state);
  Swaps swaps{std::vector<int>(count)};
  std::iota(swaps.source.begin(), swaps.source.end(), 0);
  const auto attempt = [&](int first, int second) {
    ++swaps.proposed;
    const double log_ratio = (powers[first] - powers[second]) * (log_densities[second] - log_densities[first]);
    if (std::log(random.uniform()) >= log_ratio) return;
    ++swaps.accepted;
    std::swap(swaps.source[first], swaps.source[second]);
  };

  const std::int64_t round = state / interval;
  if (scheme == Scheme::kAnyPair) {
    const int first = random.below(count);
    attempt(first, random.below_except(count, first));
  } else if (scheme == Scheme::kRandomNeighbours || scheme == Scheme::kNeighboursInTurn) {
    const int first =
        scheme == Scheme::kRandomNeighbours ? random.below(count - 1) : static_cast<int>(round % (count - 1));
    attempt(first, first + 1);
  } else {
    const int parity = scheme == Scheme::kRandomParity ? random.below(2) : static_cast<int>(round % 2);
    for (int first = parity; first + 1 < count; first += 2) attempt(first, first + 1);
  }
  return swaps;
}

}  // namespace harrier
