#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "likelihood/cpu/kernels.h"

namespace harrier::cpu {

/// A grouping of a block's patterns. Equal ids mean equal groups with equal numbers.
struct Grouping {
  std::uint64_t id;
  const std::uint16_t* class_of;  ///< [pattern]
  int count;
};

/// The site repeats of a node (Kobert, Stamatakis and Flouri 2017): patterns that agree on the tips below it
/// form a class, and share one vector. Classes are numbered by first appearance, so they depend only on the
/// set of tips, and a change of topology renumbers only the nodes whose tips changed.
struct SiteClasses {
  std::uint64_t id = 0;
  std::uint64_t left_id = 0;
  std::uint64_t right_id = 0;
  std::vector<std::uint16_t> class_of;
  std::vector<ClassPair> pairs;
  int users = 0;

  Grouping grouping() const { return {id, class_of.data(), static_cast<int>(pairs.size())}; }
};

/// Makes and recycles the site classes of one block of patterns.
class SiteClassStore {
 public:
  /// Ids below `first_id` are left to the tips.
  SiteClassStore(int pattern_count, std::uint64_t first_id) : pattern_count_(pattern_count), next_id_(first_id) {}

  /// The classes of a node with these children. `previous`, which may be null, is reused if it still applies.
  /// `table` has left.count * right.count zeros, and is left so.
  SiteClasses* acquire(Grouping left, Grouping right, SiteClasses* previous, std::uint16_t* table);
  void release(SiteClasses* classes);

 private:
  int pattern_count_;
  std::uint64_t next_id_;
  std::deque<SiteClasses> all_;
  std::vector<SiteClasses*> free_;
};

}  // namespace harrier::cpu
