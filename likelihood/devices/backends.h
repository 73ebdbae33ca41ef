#pragma once

#include <string>

#include "likelihood/devices/device.h"

namespace harrier {

// Each gives the node's devices in the node's order, with what is wrong with them, before the grant is applied.
Backend find_nvidia_gpus();
Backend find_amd_gpus();

/// What a GPU module was built with and for.
struct EngineBuild {
  int toolkit_version = 0;
  std::string architectures{};
  Problem problem{};
};

/// Loads the back end's module in a child process, and notes the result in backend.engine.
EngineBuild inspect_engine(Backend& backend);

/// "12.4" for 12040.
std::string toolkit_name(int version);

/// Whether code built for CMake's list of CUDA architectures runs on a card such as "sm_86". PTX counts only if the
/// driver is new enough to compile it.
bool has_cuda_code(std::string_view architectures, std::string_view card, bool driver_compiles_ptx);

}  // namespace harrier
