#pragma once

#include "app/choice.h"

namespace harrier {

/// The usable GPUs of the grant, the best first.
std::vector<Device> granted_gpus(Inventory& inventory);

/// Fills the assignments that have no devices with whatever proves fastest on this analysis: the CPU with some
/// number of threads, a granted GPU, or either with the light likelihoods left to one thread. A device that fails
/// is passed over, with the reason.
Choice choose_automatically(Session& session, const Placement& fixed, Inventory& inventory, int thread_limit,
                            std::int64_t states);

/// Before a long run on GPUs that the user chose, times them against the CPU.
void warn_if_the_cpu_is_faster(Session& session, const Placement& placement, const Device& cpu, int thread_limit,
                               std::int64_t states);

}  // namespace harrier
