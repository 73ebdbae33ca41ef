#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "likelihood/devices/device.h"
#include "likelihood/engine.h"

namespace harrier {

/// Where one tree likelihood is computed. Several devices split its patterns.
struct Assignment {
  std::vector<Device> devices;
  int threads = 1;  ///< If the CPU is among them.

  bool uses_cpu() const;
  /// Such as "cuda:0,cuda:1" or "cpu (4 threads)".
  std::string text() const;
};

/// An assignment for each tree likelihood.
using Placement = std::vector<Assignment>;

/// The partitions of each tree likelihood. Tasks number them through, in this order.
using Workload = std::vector<std::vector<PartitionData>>;

/// Each once, in order of first use.
std::vector<Device> devices_of(const Placement& placement);

/// A partition's patterns from `first` on, and where they go.
struct Share {
  int partition;
  int first;
  PartitionData data;  ///< Its arrays are still those of the whole partition.
  const Device* device;
  int threads;
};

/// GPUs that split a partition get patterns in proportion to their multiprocessors; with the CPU, all get the same.
std::vector<Share> shares_of(const Workload& workload, const Placement& placement);

/// The GPUs must be pinned. Throws DeviceError if one cannot be used.
std::unique_ptr<Engine> make_engine(const Workload& workload, const Placement& placement);

/// The memory that copies of the placement take on one of its GPUs, with an estimate of the runtime's own. Touches
/// no GPU.
std::size_t plan_gpu_memory(const Workload& workload, const Placement& placement, const Device& gpu, int copies = 1);

}  // namespace harrier
