#pragma once

#include <string_view>

#include "likelihood/devices/device.h"

namespace harrier {

/// Marks which of a back end's devices, given in the node's order, are this job's. Those come first, in the order of
/// the grant, with the ids cuda:N or hip:N. If there are none, adds a problem that says why.
void apply_grant(Backend& backend);

/// Whether `text` is the start of the device's UUID, or a slice's older name MIG-GPU-uuid/instance/instance.
bool matches_uuid(const Device& device, std::string_view text);

}  // namespace harrier
