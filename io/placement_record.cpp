#include "io/placement_record.h"

#include <algorithm>

#include "core/text.h"

namespace harrier {

bool give_same_bits(const PlacementRecord& first, const PlacementRecord& second) {
  const auto are_alike = [](const AssignmentRecord& one, const AssignmentRecord& other) {
    return std::equal(one.devices.begin(), one.devices.end(), other.devices.begin(), other.devices.end(),
                      [&](const DeviceRecord& a, const DeviceRecord& b) {
                        return a.architecture == b.architecture && a.precision == b.precision &&
                               (one.devices.size() == 1 || a.multiprocessors == b.multiprocessors);
                      });
  };
  return std::equal(first.begin(), first.end(), second.begin(), second.end(), are_alike);
}

std::string list_devices(const PlacementRecord& placement, std::string DeviceRecord::*field) {
  std::vector<std::string> seen;
  std::string text;
  for (const AssignmentRecord& assignment : placement) {
    for (const DeviceRecord& device : assignment.devices) {
      if (std::count(seen.begin(), seen.end(), device.id) > 0) continue;
      text += (seen.empty() ? "" : ",") + one_line(device.*field);
      seen.push_back(device.id);
    }
  }
  return seen.empty() ? "cpu" : text;
}

}  // namespace harrier
