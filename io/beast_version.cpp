#include "io/beast_version.h"

#include <charconv>

#include "core/text.h"

namespace harrier {

std::optional<Release> parse_release(std::string_view version) {
  version = trim(version);
  if (version.starts_with('v')) version.remove_prefix(1);
  const char* end = version.data() + version.size();
  int major = 0;
  int minor = 0;
  const char* dot = std::from_chars(version.data(), end, major).ptr;
  if (major >= 10) return Release::k10_5;
  if (major != 1 || dot == end || *dot != '.' || std::from_chars(dot + 1, end, minor).ec != std::errc()) {
    return std::nullopt;
  }
  return minor < 10 ? Release::k1_8 : Release::k1_10;
}

std::string_view release_name(Release release) {
  return release == Release::k1_8 ? "1.8.4" : release == Release::k1_10 ? "1.10.4" : "10.5.0";
}

}  // namespace harrier
