#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "likelihood/engine.h"

namespace harrier {

/// The SIMD engine, on `threads` OpenMP threads, or on fewer while other programs hold the cores.
std::unique_ptr<Engine> make_cpu_engine(std::span<const PartitionData> partitions, int threads);

/// Up to 32 states make a vector quicker to compute again than to write out to memory.
bool cpu_keeps_proposals(const PartitionData& data);

/// The most threads that these partitions can keep busy for longer than it takes to wake them.
int useful_cpu_threads(std::span<const PartitionData> partitions);

}  // namespace harrier
