// The GPU module's only translation unit. nvcc, hipcc and the host compiler all build it; see runtime.h.

#include <cstdio>

#include "likelihood/gpu/device_engine.h"
#include "likelihood/gpu/module_api.h"

namespace harrier::gpu {
namespace {

/// Exceptions must not cross the C table.
template <typename Action>
const char* guarded(const Action& action) {
  static thread_local std::string message;
  try {
    action();
    return nullptr;
  } catch (const std::exception& error) {
    message = error.what();
    return message.c_str();
  }
}

const char* count_devices(int* count) {
  *count = 0;
  return guarded([&] {
    int driver = 0;
    if (HARRIER_GPU(DriverGetVersion)(&driver) == HARRIER_GPU(Success) && driver == 0) {
      throw std::runtime_error("this machine has no GPU driver; on a cluster, run on a GPU node");
    }
    check(HARRIER_GPU(GetDeviceCount)(count));
  });
}

const char* describe_device(int device, GpuProperties* properties) {
  return guarded([&] {
    DeviceProperties found{};
    check(HARRIER_GPU(GetDeviceProperties)(&found, device));
    std::snprintf(properties->name, sizeof properties->name, "%s", found.name);
    properties->memory_bytes = found.totalGlobalMem;
    properties->multiprocessors = found.multiProcessorCount;
  });
}

std::size_t plan_memory(const PartitionData* partitions, int count) {
  return MemoryPlan(partitions, count, nullptr, nullptr).device_bytes;
}

const char* create_engine(int device, const PartitionData* partitions, int count, void** engine) {
  return guarded([&] {
    check(HARRIER_GPU(SetDevice)(device));
    *engine = new DeviceEngine(device, partitions, count);
  });
}

const char* evaluate(void* engine, const Task* tasks, int count, double* log_likelihoods) {
  return guarded([&] { static_cast<DeviceEngine*>(engine)->evaluate(tasks, count, log_likelihoods); });
}

void destroy_engine(void* engine) { delete static_cast<DeviceEngine*>(engine); }

}  // namespace
}  // namespace harrier::gpu

const harrier::GpuModule* harrier_gpu_module() {
  namespace gpu = harrier::gpu;
  static constexpr harrier::GpuModule kModule{harrier::kGpuModuleVersion, gpu::count_devices, gpu::describe_device,
                                              gpu::plan_memory,           gpu::create_engine, gpu::evaluate,
                                              gpu::destroy_engine};
  return &kModule;
}
