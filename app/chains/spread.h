#pragma once

#include <deque>

#include "app/chains/chain_run.h"

namespace harrier {

/// Gives each of this rank's chains its placement. A lone chain gets all that the options name. Several share the
/// cores, and are dealt out over the devices. Under `auto`, a resumed chain gets hardware like its last if there is
/// any.
void place_chains(std::deque<ChainRun>& runs, const World& world);

}  // namespace harrier
