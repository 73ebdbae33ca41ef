#pragma once

#include <optional>
#include <span>

#include "core/random.h"
#include "core/tree.h"
#include "model/tree_prior/demography.h"

namespace harrier {

/// Joins subtrees, which may be single tips, by the coalescent. Each becomes a lineage at the height of its root.
/// Gives nothing if the curve is not valid, or lets the last lineages wait for ever.
std::optional<Tree> simulate_coalescent(std::span<const Tree> subtrees, const PopulationCurve& curve, Random& random);

/// Moves the root to `height`, which must be above every tip. Nodes that would be in the way are lowered.
void force_root_height(Tree& tree, double height);

}  // namespace harrier
