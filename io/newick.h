#pragma once

#include <string>
#include <string_view>

#include "core/tree.h"

namespace harrier {

/// Reads one tree, with its farthest tip at height 0. Comments and internal labels are skipped. A polytomy is
/// resolved with branches of length 0, and a missing length is 0. Throws InputError.
Tree parse_newick(std::string_view text);

/// A name as one Newick or NEXUS token: in quotes, unless it has only letters, digits and underscores.
std::string quote_name(std::string_view name);

}  // namespace harrier
