#pragma once

#include <string>
#include <vector>

namespace harrier {

struct DeviceRecord {
  std::string id;
  std::string name;
  std::string uuid;
  std::string architecture;  ///< The CPU's instruction set, or the GPU's architecture.
  std::string precision;     ///< "double" or "single".
  int multiprocessors;       ///< They decide a GPU's share of the patterns. 0 for the CPU.
};

struct AssignmentRecord {
  std::string likelihood;
  std::vector<DeviceRecord> devices;
  int threads;
};

/// Where each tree likelihood ran, as files record it.
using PlacementRecord = std::vector<AssignmentRecord>;

/// Whether the two round alike: the same architectures and precision, with the patterns split in the same way.
bool give_same_bits(const PlacementRecord& first, const PlacementRecord& second);

/// One field of each device, with commas.
std::string list_devices(const PlacementRecord& placement, std::string DeviceRecord::*field);

}  // namespace harrier
