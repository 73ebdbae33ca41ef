#pragma once

#include <memory>
#include <span>

#include "likelihood/engine.h"

namespace harrier {

/// A scalar engine in extended precision, written to be checked by eye. The others are tested against it.
std::unique_ptr<Engine> make_reference_engine(std::span<const PartitionData> partitions);

}  // namespace harrier
