#include "likelihood/devices/device.h"

#include <fmt/core.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/error.h"
#include "core/numbers.h"
#include "likelihood/cpu/cpu_engine.h"
#include "likelihood/cpu/kernels.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {
namespace {

Backend probe(const std::string& name) {
  Backend backend{name, {}, {}};
  try {
    const GpuModule& module = load_gpu_module(name);
    backend.module = &module;
    int count = 0;
    if (const char* failure = module.count_devices(&count)) throw DeviceError(failure);
    for (int index = 0; index < count; ++index) {
      GpuProperties properties{};
      if (const char* failure = module.describe_device(index, &properties)) throw DeviceError(failure);
      backend.devices.push_back({fmt::format("{}:{}", name, index), properties.name, properties.memory_bytes,
                                 properties.multiprocessors, &module, index});
    }
  } catch (const DeviceError& error) {
    backend.problem = error.what();
  }
  return backend;
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Device choose_automatically(std::span<const PartitionData> partitions) {
  // CUDA takes an unset variable to mean every GPU, but in a Slurm job it means that none was granted.
  const bool denied = std::getenv("SLURM_JOB_ID") != nullptr && std::getenv("CUDA_VISIBLE_DEVICES") == nullptr;
  // Below this much work the CPU has finished a step before a GPU has started it.
  constexpr int kThreadsWorthOfWork = 4;
  if (denied || useful_cpu_threads(partitions) < kThreadsWorthOfWork) return cpu_device();
  for (const Backend& backend : gpu_backends()) {
    for (const Device& device : backend.devices) {
      if (engine_memory(device, partitions) < device.memory_bytes / 10 * 9) return device;
    }
  }
  return cpu_device();
}

}  // namespace

Device cpu_device() {
  return {"cpu", fmt::format("CPU with {} ({}-bit vectors)", cpu::simd_name(), cpu::simd_bits()),
          static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)), omp_get_num_procs()};
}

std::vector<Backend> gpu_backends() { return {probe("cuda")}; }

Device choose_device(std::string_view request, std::span<const PartitionData> partitions) {
  if (request == "auto") return choose_automatically(partitions);
  if (request == "cpu" || request == "0") return cpu_device();
  const bool has_backend = request.starts_with("cuda:") || request.starts_with("hip:");
  if (request != "gpu" && !is_number(has_backend ? request.substr(request.find(':') + 1) : request)) {
    throw InputError(
        fmt::format("--device {}: expected auto, cpu, gpu, cuda:N or a number from `harrier devices`", request));
  }
  std::string reasons;
  int number = 0;
  for (const Backend& backend : gpu_backends()) {
    for (const Device& device : backend.devices) {
      if (request == "gpu" || request == device.id || request == std::to_string(++number)) return device;
    }
    if (!backend.problem.empty()) reasons += fmt::format(" {}: {}.", backend.name, backend.problem);
  }
  throw DeviceError(fmt::format("--device {} is not available.{} See `harrier devices`", request, reasons));
}

std::size_t engine_memory(const Device& device, std::span<const PartitionData> partitions) {
  return device.is_gpu() ? device.module->plan_memory(partitions.data(), size_of(partitions))
                         : cpu_memory_bound(partitions);
}

int choose_threads(const Device& device, std::span<const PartitionData> partitions, int limit) {
  if (device.is_gpu()) return 1;
  return std::min({useful_cpu_threads(partitions), device.processors, limit > 0 ? limit : omp_get_max_threads()});
}

std::unique_ptr<Engine> make_engine(const Device& device, std::span<const PartitionData> partitions, int threads) {
  return device.is_gpu() ? make_gpu_engine(*device.module, device.index, partitions)
                         : make_cpu_engine(partitions, threads);
}

}  // namespace harrier
