#pragma once

#include <string>
#include <vector>

#include "app/options.h"

namespace harrier {

/// Rewrites a command line that uses BEAST's flags as Harrier's own, with a command in front. Flags that have no
/// such spelling are applied to `options`, and those that mean nothing here are dropped with a notice.
std::vector<std::string> translate_beast_flags(const std::vector<std::string>& arguments, Options& options);

}  // namespace harrier
