#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "likelihood/devices/inventory.h"

namespace harrier {

struct GpuModule;

/// The devices for a list of: cpu, gpu, cuda, hip, cuda:N, hip:N, a list number, a UUID, a MIG profile. Where an
/// entry fits several it gives the best one not yet taken, or with `all_that_fit` all that are granted. Only a UUID
/// reaches outside the grant. Throws InputError for a malformed list, and DeviceError with the cause if it cannot be
/// met.
std::vector<Device> select_devices(std::string_view request, Inventory& inventory, bool all_that_fit = false);

/// Idle devices first, and then the larger.
void sort_by_preference(std::vector<Device>& devices);

/// Makes these the only GPUs that this process's runtimes will see. Call before they start, and before any thread.
void pin_gpus(std::span<const Device> devices);

/// Loads the module, and checks that its runtime sees the pinned GPUs. Throws DeviceError.
const GpuModule& pinned_module(const Device& device);

/// The runtime's number for a pinned GPU.
int pinned_ordinal(const Device& device);

}  // namespace harrier
