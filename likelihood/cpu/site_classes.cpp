#include "likelihood/cpu/site_classes.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace harrier::cpu {
namespace {

constexpr std::array<std::uint16_t, kMaxBlockPatterns> kEachItsOwn = [] {
  std::array<std::uint16_t, kMaxBlockPatterns> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

}  // namespace

SiteClasses SiteClassFinder::find(const SiteClasses& left, const SiteClasses& right, int pattern_count) {
  const auto is_varied = [&](const SiteClasses& set) {
    return set.examples != nullptr && 10 * set.count > 9 * pattern_count;
  };
  if (is_varied(left) || is_varied(right)) return {kEachItsOwn.data(), kEachItsOwn.data(), pattern_count};

  numbers_.resize(std::max(numbers_.size(), static_cast<std::size_t>(left.count) * right.count));
  const auto number_of = [numbers = numbers_.data(), rows = left.class_of, columns = right.class_of,
                          width = right.count](int pattern) -> std::uint16_t& {
    return numbers[rows[pattern] * width + columns[pattern]];
  };
  std::uint16_t* class_of = class_of_.data();
  std::uint16_t* examples = examples_.data();
  int count = 0;
  if (8 * (left.count + right.count) < pattern_count) {
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      std::uint16_t& number = number_of(pattern);
      if (number == 0) [[unlikely]] {
        examples[count] = pattern;
        number = ++count;
      }
      class_of[pattern] = number - 1;
    }
  } else {
    // New classes come too often here for a branch to be predicted.
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      std::uint16_t& number = number_of(pattern);
      const int known = number;
      const int is_new = static_cast<int>(known == 0);
      examples[count] = pattern;
      count += is_new;
      number = known + (count & -is_new);
      class_of[pattern] = number - 1;
    }
  }
  for (int index = 0; index < count; ++index) number_of(examples[index]) = 0;
  return {class_of, examples, count};
}

}  // namespace harrier::cpu
