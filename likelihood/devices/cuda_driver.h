#pragma once

#include <vector>

#include "likelihood/devices/device.h"

namespace harrier {

struct CudaDriver {
  bool present = false;
  int version = 0;  ///< The newest CUDA that it supports: 1000 major + 10 minor.
  Problem problem{};
  /// As CUDA would show them with no variable set. Of MIG slices that may be just one.
  std::vector<Device> devices{};
};

/// Asks libcuda, in a child process. Creates no context.
CudaDriver ask_cuda_driver();

}  // namespace harrier
