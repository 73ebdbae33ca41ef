#pragma once

#include <cstddef>

#include "likelihood/step.h"

namespace harrier {

/// The bytes that the CPU engine comes to hold for a partition, without taking them. Site repeats make that
/// depend on the tree, so `whole_tree` must have an operation for every internal node.
std::size_t plan_cpu_memory(const PartitionData& data, const Task& whole_tree, int threads);

/// The bytes of vectors that it would hold if no sites repeated.
std::size_t cpu_memory_bound(const PartitionData& data);

}  // namespace harrier
