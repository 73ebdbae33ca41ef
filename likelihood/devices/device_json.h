#pragma once

#include <nlohmann/json.hpp>

#include "likelihood/devices/device.h"

// How devices travel between the processes of one run. This is not a stored format.
namespace harrier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, cause, cure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Device, backend, id, name, architecture, uuid, index, processors, memory_bytes,
                                   used_bytes, processes, accessible, divided, profile, parent, instance, grant,
                                   problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Backend, name, devices, problems, engine, driver, grant)

}  // namespace harrier
