#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "likelihood/engine.h"

namespace harrier {

struct GpuModule;

struct Device {
  std::string id{};  ///< "cpu", or a back end and its index such as "cuda:0".
  std::string name{};
  std::size_t memory_bytes = 0;
  int processors = 0;                 ///< The cores that this process may use, or a GPU's multiprocessors.
  const GpuModule* module = nullptr;  ///< Null for the CPU.
  int index = 0;

  bool is_gpu() const { return module != nullptr; }
};

/// A kind of GPU: its devices, or why there are none.
struct Backend {
  std::string name;
  std::vector<Device> devices;
  std::string problem;
  const GpuModule* module = nullptr;  ///< Set if the engine was built, even where there is no device.
};

Device cpu_device();
std::vector<Backend> gpu_backends();

/// The device for a request: "auto", "cpu", "gpu", an id, or a number in the listing. Throws InputError for a
/// request that is none of these, and DeviceError for one that cannot be met.
Device choose_device(std::string_view request, std::span<const PartitionData> partitions);

/// The memory that an engine takes for its vectors. For the CPU it is an upper bound.
std::size_t engine_memory(const Device& device, std::span<const PartitionData> partitions);

/// The threads to use: as many as pay, within the cores and `limit`, if that is above 0.
int choose_threads(const Device& device, std::span<const PartitionData> partitions, int limit);

std::unique_ptr<Engine> make_engine(const Device& device, std::span<const PartitionData> partitions, int threads);

}  // namespace harrier
