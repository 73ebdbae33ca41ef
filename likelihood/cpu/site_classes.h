#pragma once

#include <cstdint>
#include <vector>

namespace harrier::cpu {

/// Larger blocks find more repeats; smaller ones keep the running vector in a faster cache.
inline constexpr int kMaxBlockPatterns = 1024;

/// The site repeats of a set of tips within a block (Kobert, Stamatakis and Flouri 2017): patterns that agree on
/// those tips form a class, and share one vector.
struct SiteClasses {
  const std::uint16_t* class_of = nullptr;  ///< [pattern]
  const std::uint16_t* examples = nullptr;  ///< [class]: one of its patterns. Null for a tip, whose classes are codes.
  int count = 0;
};

class SiteClassFinder {
 public:
  /// The classes of the union of two sets, in arrays that last until the next call. Where few repeats are left to be
  /// found, each pattern is given a class of its own; those arrays last for ever.
  SiteClasses find(const SiteClasses& left, const SiteClasses& right, int pattern_count);
  static bool lasts(const SiteClasses& classes) { return classes.class_of == classes.examples; }

 private:
  std::vector<std::uint16_t> numbers_;  ///< [left class][right class]: one more than its class. 0 between calls.
  std::vector<std::uint16_t> class_of_ = std::vector<std::uint16_t>(kMaxBlockPatterns);
  std::vector<std::uint16_t> examples_ = std::vector<std::uint16_t>(kMaxBlockPatterns + 1);
};

}  // namespace harrier::cpu
