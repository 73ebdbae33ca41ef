#pragma once

#include <nlohmann/json.hpp>

#include "io/placement_record.h"

// The member names are the keys in users' files, so they may not change.
namespace harrier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceRecord, id, name, uuid, architecture, precision, multiprocessors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AssignmentRecord, likelihood, devices, threads)

}  // namespace harrier
