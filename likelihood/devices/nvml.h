#pragma once

#include "likelihood/devices/device.h"

namespace harrier {

/// Every NVIDIA card, each followed by its slices, whatever the environment hides. Without NVML there are neither
/// devices nor problems. Runs in a child process, and creates no context.
Backend ask_nvml();

}  // namespace harrier
