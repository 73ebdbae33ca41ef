// AMD GPUs, from the kernel's KFD topology. That needs no ROCm library, and lists cards in ROCm's own order.

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/devices/backends.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/devices/selection.h"
#include "likelihood/devices/system.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {
namespace {

namespace fs = std::filesystem;

/// Lines of a name and a number. A name that is absent reads as 0.
std::map<std::string, std::uint64_t> read_properties(const fs::path& folder) {
  std::map<std::string, std::uint64_t> properties;
  const std::string text = read_setting(folder / "properties");
  const std::vector<std::string_view> words = split(text);
  for (std::size_t word = 1; word < words.size(); word += 2) {
    std::from_chars(words[word].begin(), words[word].end(), properties[std::string(words[word - 1])]);
  }
  return properties;
}

bool can_open(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  return descriptor >= 0 && close(descriptor) == 0;
}

Device describe_node(const fs::path& node, std::map<std::string, std::uint64_t> properties, int index) {
  const std::string render_node = fmt::format("renderD{}", properties["drm_render_minor"]);
  const fs::path card = system_path("/sys/class/drm") / render_node / "device";
  Device device{.backend = "hip", .name = read_setting(card / "product_name"), .index = index};
  if (device.name.empty()) device.name = fmt::format("AMD GPU {}", index);
  if (const std::uint64_t version = properties["gfx_target_version"]) {
    device.architecture = fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
  }
  if (properties["unique_id"] != 0) device.uuid = fmt::format("GPU-{:016x}", properties["unique_id"]);
  if (properties["simd_per_cu"] != 0) {
    device.processors = static_cast<int>(properties["simd_count"] / properties["simd_per_cu"]);
  }
  device.memory_bytes = read_properties(node / "mem_banks/0")["size_in_bytes"];
  const std::size_t used = parse_integer(read_setting(card / "mem_info_vram_used")).value_or(0);
  device.used_bytes = std::min(used, device.memory_bytes);
  device.accessible = !properties.empty() && can_open(system_path("/dev/dri") / render_node);
  if (!device.accessible) {
    device.problem = {"this process has no permission to open it",
                      "It may be another job's. Otherwise ask to join the render group"};
  }
  return device;
}

/// Older runtimes abort at their first call if they see a card without code, so this one sees only the others.
Problem runtime_problem(std::vector<Device> devices) {
  std::erase_if(devices, [](const Device& device) { return device.problem.exists(); });
  try {
    if (!devices.empty()) {
      in_child([&] {
        pin_gpus(devices);
        return pinned_module(devices[0]).version;
      });
    }
    return {};
  } catch (const DeviceError& error) {
    return {fmt::format("the HIP runtime failed: {}", error.what()),
            "See whether rocminfo works on this node, and build Harrier with the node's own ROCm"};
  }
}

Problem amd_code_problem(const Device& device, const EngineBuild& build) {
  if (device.architecture.empty() || environment("HSA_OVERRIDE_GFX_VERSION")) return {};
  for (const std::string_view target : split(build.architectures, " :")) {
    if (target == device.architecture) return {};
  }
  return {fmt::format("the engine has no code for {}; it was built for {}", device.architecture, build.architectures),
          fmt::format("Build Harrier with {} in HARRIER_HIP_ARCHITECTURES", device.architecture)};
}

}  // namespace

Backend find_amd_gpus() {
  Backend backend{"hip"};
  const fs::path nodes = system_path("/sys/class/kfd/kfd/topology/nodes");
  std::error_code absent;
  for (int node = 0; fs::exists(nodes / std::to_string(node), absent); ++node) {
    // CPUs are nodes too. The properties of a card that a cgroup denies cannot be read.
    const fs::path folder = nodes / std::to_string(node);
    auto properties = read_properties(folder);
    if (!properties.empty() && properties["simd_count"] == 0) continue;
    backend.devices.push_back(describe_node(folder, properties, size_of(backend.devices)));
  }
  if (backend.devices.empty()) {
    backend.problems.push_back({"there is no AMD GPU with the amdgpu driver here", "Run this on a node that has one"});
  } else if (!can_open(system_path("/dev/kfd"))) {
    backend.disable({"this process cannot open /dev/kfd",
                     "Ask to join the render group; in a container, start it with --rocm or --device /dev/kfd"});
  }
  const EngineBuild build = inspect_engine(backend);
  if (build.problem.exists()) backend.disable(build.problem);
  for (Device& device : backend.devices) {
    if (!device.problem.exists()) device.problem = amd_code_problem(device, build);
  }
  if (const Problem problem = runtime_problem(backend.devices); problem.exists()) backend.disable(problem);
  return backend;
}

}  // namespace harrier
