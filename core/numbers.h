#pragma once

#include <limits>

namespace harrier {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The log density of a state that cannot be, and the Hastings term of a proposal that failed.
inline constexpr double kImpossible = -kInfinity;

/// A container's size as the signed type that indexes nodes, states and patterns.
template <typename Container>
int size_of(const Container& container) {
  return static_cast<int>(container.size());
}

constexpr int divide_up(int count, int unit) { return (count + unit - 1) / unit; }
constexpr int round_up(int count, int unit) { return divide_up(count, unit) * unit; }

}  // namespace harrier
