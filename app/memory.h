#pragma once

#include <cstddef>

#include "app/session.h"

namespace harrier {

std::size_t peak_resident_bytes();

/// The peak that this process would reach with the placement's CPU engines, for trees like the current ones.
std::size_t plan_host_memory(Session& session, const Placement& placement);

/// Throws DeviceError, with both numbers and the options, if `copies` of the placement do not fit its devices.
void require_memory(Session& session, const Placement& placement, int copies = 1);

}  // namespace harrier
