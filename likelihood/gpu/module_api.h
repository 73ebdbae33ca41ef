#pragma once

// The C table through which the program calls a GPU module. The program links no GPU runtime, so one build
// starts on any node.

#include <cstddef>

#include "likelihood/step.h"

namespace harrier {

/// Raise this with any change to the table or to likelihood/step.h.
inline constexpr int kGpuModuleVersion = 1;

// NOLINTBEGIN(modernize-avoid-c-arrays)
struct GpuProperties {
  char name[256];
  std::size_t memory_bytes;
  int multiprocessors;
};
// NOLINTEND(modernize-avoid-c-arrays)

/// A function that can fail returns null for success, else a message that lasts until the thread's next call.
struct GpuModule {
  int version;
  const char* (*count_devices)(int* count);
  /// Creates no context.
  const char* (*describe_device)(int device, GpuProperties* properties);
  /// The device memory that an engine allocates. Needs no device.
  std::size_t (*plan_memory)(const PartitionData* partitions, int count);
  const char* (*create_engine)(int device, const PartitionData* partitions, int count, void** engine);
  const char* (*evaluate)(void* engine, const Task* tasks, int count, double* log_likelihoods);
  void (*destroy_engine)(void* engine);
};

}  // namespace harrier

extern "C" __attribute__((visibility("default"))) const harrier::GpuModule* harrier_gpu_module();
