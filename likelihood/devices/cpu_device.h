#pragma once

#include <string>

#include "likelihood/devices/device.h"

namespace harrier {

struct CoreLimit {
  int cores;
  std::string source;
};

/// The tightest of the affinity mask, the cgroup's quota, the scheduler's grant and OMP_NUM_THREADS. `sharers`
/// processes of this job have the same mask, and get equal parts.
CoreLimit core_limit(int sharers = 1);

/// With the cores and the memory that this job may use.
Device cpu_device(int sharers = 1);

}  // namespace harrier
