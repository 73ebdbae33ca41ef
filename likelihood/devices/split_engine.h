#pragma once

#include <functional>

#include "likelihood/devices/placement.h"

namespace harrier {

/// Makes the engine for partitions that all go where the given share goes.
using EngineMaker = std::function<std::unique_ptr<Engine>(const Share&, std::span<const PartitionData>)>;

/// One engine made of one for each device and thread count. The GPUs work at the same time as each other and the
/// CPU, and a partition's shares are added in a fixed order. `shares` are in order of partition and pattern.
std::unique_ptr<Engine> make_split_engine(const std::vector<Share>& shares, const EngineMaker& make);

}  // namespace harrier
