#pragma once

#include <string>
#include <vector>

#include "app/session.h"
#include "likelihood/devices/inventory.h"

namespace harrier {

struct Choice {
  Placement placement;
  std::vector<std::string> reasons{};  ///< Lines that say why, if the choice was not the user's.
};

/// The most threads that the options and the grant allow.
int thread_limit(const Options& options, const Inventory& inventory);

/// Every likelihood on these devices, with as many threads as are likely to pay, up to the limit.
Placement place_all(const Session& session, const std::vector<Device>& devices, int limit);

/// The placement that the options ask for. What they leave to `auto` is timed, if that pays for a run of `states`.
/// Starts no runtime in this process. Throws InputError and DeviceError.
Choice choose_placement(Session& session, const Options& options, Inventory& inventory, std::int64_t states);

/// A line for each device, and for each likelihood unless they all go to one place.
std::vector<std::string> describe_placement(const Session& session, const Placement& placement);

}  // namespace harrier
