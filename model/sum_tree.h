#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "model/transaction.h"

namespace harrier {

/// A sum whose terms change a few at a time. Unlike a running total it never drifts: the additions form a fixed
/// binary tree, so the total depends on the terms alone.
class SumTree {
 public:
  explicit SumTree(int count) : leaves_(std::bit_ceil(static_cast<std::size_t>(count))), sums_(2 * leaves_) {}

  double total() const { return sums_[1]; }

  /// Sets the terms begin .. end - 1 to term(index), in O(end - begin + log count).
  template <typename Term>
  void assign(int begin, int end, const Term& term, Transaction& transaction) {
    if (begin >= end) return;
    std::size_t low = leaves_ + begin;
    std::size_t high = leaves_ + end - 1;
    transaction.save(std::span(sums_).subspan(low, high - low + 1));
    for (int index = begin; index < end; ++index) sums_[leaves_ + index] = term(index);
    while (low > 1) {
      low /= 2;
      high /= 2;
      if (low == high) {
        transaction.set(sums_[low], sums_[2 * low] + sums_[2 * low + 1]);
        continue;
      }
      transaction.save(std::span(sums_).subspan(low, high - low + 1));
      for (std::size_t node = low; node <= high; ++node) sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
    }
  }

  /// Refreshes the terms at `indices` that lie within begin .. end - 1.
  template <typename Term>
  void assign_each(std::span<const int> indices, int begin, int end, const Term& term, Transaction& transaction) {
    if (indices.size() * std::bit_width(leaves_) > leaves_) return assign(begin, end, term, transaction);
    for (const int index : indices) {
      if (index < begin || index >= end || sums_[leaves_ + index] == term(index)) continue;
      assign(index, index + 1, term, transaction);
    }
  }

 private:
  std::size_t leaves_;
  std::vector<double> sums_;
};

}  // namespace harrier
