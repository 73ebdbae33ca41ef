#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace harrier {

/// Metropolis-coupled chains (Geyer 1991). Chain k samples the posterior to the power powers[k], and now and then
/// two chains exchange their states.
struct Tempering {
  /// Which pairs try to swap: any two, one pair of neighbours, or all the even or all the odd pairs of neighbours.
  enum class Scheme { kAnyPair, kRandomNeighbours, kNeighboursInTurn, kRandomParity, kAlternatingParity };

  struct Swaps {
    std::vector<int> source;  ///< [chain]: whose state it goes on from.
    int proposed = 0;
    int accepted = 0;
  };

  std::vector<double> powers{1};
  std::int64_t interval = 100;
  Scheme scheme = Scheme::kAnyPair;

  /// The swaps at a multiple of the interval. They depend on the arguments alone, so every chain finds the same.
  Swaps swap(std::uint64_t seed, std::int64_t state, std::span<const double> log_densities) const;
};

}  // namespace harrier
