#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace harrier {

/// A set of indices below a fixed bound, which clears in time proportional to its members.
class IndexSet {
 public:
  explicit IndexSet(int bound) : present_(bound) {}

  /// Returns whether the index is new.
  bool insert(int index) {
    if (contains(index)) return false;
    present_[index] = 1;
    members_.push_back(index);
    return true;
  }
  bool contains(int index) const { return present_[index] != 0; }
  std::span<const int> members() const { return members_; }

  void clear() {
    for (const int index : members_) present_[index] = 0;
    members_.clear();
  }

 private:
  std::vector<std::uint8_t> present_;
  std::vector<int> members_;
};

}  // namespace harrier
