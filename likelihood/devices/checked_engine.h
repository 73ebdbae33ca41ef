#pragma once

#include <memory>
#include <span>

#include "likelihood/engine.h"

namespace harrier {

/// Repeats some of the engine's whole-tree tasks on the CPU in double precision, and puts the largest difference in
/// its statistics: the first of each partition, and then ever fewer, down to one in 1,024.
std::unique_ptr<Engine> check_against_double(std::unique_ptr<Engine> engine, std::span<const PartitionData> partitions);

}  // namespace harrier
