#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "likelihood/engine.h"
#include "likelihood/gpu/module_api.h"

namespace harrier {

/// Loads the module of a back end such as "cuda" from lib/harrier beside the program's bin folder. It stays
/// loaded. Throws DeviceError with the reason if there is none.
const GpuModule& load_gpu_module(std::string_view backend);

/// An engine on one of the module's devices. Throws DeviceError if the device cannot take the partitions.
std::unique_ptr<Engine> make_gpu_engine(const GpuModule& module, int device, std::span<const PartitionData> partitions);

}  // namespace harrier
