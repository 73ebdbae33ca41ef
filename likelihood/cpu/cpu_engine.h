#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "likelihood/engine.h"

namespace harrier {

/// The SIMD engine, on exactly `threads` OpenMP threads.
std::unique_ptr<Engine> make_cpu_engine(std::span<const PartitionData> partitions, int threads);

/// The most threads that these partitions can keep busy for longer than it takes to wake them.
int useful_cpu_threads(std::span<const PartitionData> partitions);

}  // namespace harrier
