#include "likelihood/devices/placement.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/numbers.h"
#include "likelihood/cpu/cpu_engine.h"
#include "likelihood/devices/checked_engine.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/devices/selection.h"
#include "likelihood/devices/split_engine.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {

bool Assignment::uses_cpu() const {
  return std::any_of(devices.begin(), devices.end(), [](const Device& device) { return !device.is_gpu(); });
}

std::string Assignment::text() const {
  std::string ids;
  for (const Device& device : devices) ids += (ids.empty() ? "" : ",") + device.id;
  return uses_cpu() ? fmt::format("{} ({} thread{})", ids, threads, threads == 1 ? "" : "s") : ids;
}

std::vector<Device> devices_of(const Placement& placement) {
  std::vector<Device> devices;
  for (const Assignment& assignment : placement) {
    for (const Device& device : assignment.devices) {
      const auto is_same = [&](const Device& other) { return other.id == device.id; };
      if (std::none_of(devices.begin(), devices.end(), is_same)) devices.push_back(device);
    }
  }
  return devices;
}

std::vector<Share> shares_of(const Workload& workload, const Placement& placement) {
  std::vector<Share> shares;
  int partition = 0;
  for (int likelihood = 0; likelihood < size_of(workload); ++likelihood) {
    const Assignment& assignment = placement[likelihood];
    const bool equal = std::any_of(assignment.devices.begin(), assignment.devices.end(),
                                   [](const Device& device) { return !device.is_gpu() || device.processors == 0; });
    std::vector<std::int64_t> ends{0};
    for (const Device& device : assignment.devices) ends.push_back(ends.back() + (equal ? 1 : device.processors));
    for (const PartitionData& whole : workload[likelihood]) {
      const auto start = [&](int part) { return static_cast<int>(whole.pattern_count * ends[part] / ends.back()); };
      for (int part = 0; part < size_of(assignment.devices); ++part) {
        const Device& device = assignment.devices[part];
        shares.push_back({partition, start(part), whole, &device, device.is_gpu() ? 1 : assignment.threads});
        shares.back().data.pattern_count = start(part + 1) - start(part);
      }
      ++partition;
    }
  }
  return shares;
}

std::unique_ptr<Engine> make_engine(const Workload& workload, const Placement& placement) {
  return make_split_engine(shares_of(workload, placement), [](const Share& share, std::span<const PartitionData> data) {
    if (!share.device->is_gpu()) return make_cpu_engine(data, share.threads);
    std::unique_ptr<Engine> engine = make_gpu_engine(pinned_module(*share.device), pinned_ordinal(*share.device), data);
    return share.device->single_precision ? check_against_double(std::move(engine), data) : std::move(engine);
  });
}

std::size_t plan_gpu_memory(const Workload& workload, const Placement& placement, const Device& gpu, int copies) {
  // A context reserves a stack for every thread that can be resident.
  constexpr std::size_t kRuntimeBytesPerMultiprocessor = std::size_t{4} << 20U;
  std::vector<PartitionData> data;
  for (const Share& share : shares_of(workload, placement)) {
    if (share.device->id == gpu.id) data.push_back(share.data);
  }
  const auto plan = [&] { return load_gpu_module(gpu.module()).plan_memory(data.data(), size_of(data)); };
  return copies * in_child(plan).get<std::size_t>() + gpu.processors * kRuntimeBytesPerMultiprocessor;
}

}  // namespace harrier
