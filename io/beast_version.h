#pragma once

#include <optional>
#include <string_view>

namespace harrier {

/// The three lines of BEAST that give the same XML different meanings.
enum class Release { k1_8, k1_10, k10_5 };

/// The line of a version such as "1.10.4", "v1.5a1" or "10.5.0-beta5".
std::optional<Release> parse_release(std::string_view version);

std::string_view release_name(Release release);

/// Which BEAST a file is read as.
struct Dialect {
  Release release = Release::k10_5;
  /// Whether to compute what that release does even where it departs from the model.
  bool reproduce_defects = false;
};

}  // namespace harrier
