#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "likelihood/devices/backends.h"
#include "likelihood/devices/cuda_driver.h"
#include "likelihood/devices/nvml.h"

namespace harrier {
namespace {

int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// NVML does not count a whole card's multiprocessors, and some containers have libcuda alone.
void add_drivers_view(Backend& backend, const CudaDriver& driver) {
  if (backend.devices.empty() && !driver.devices.empty()) {
    backend.devices = driver.devices;
    backend.problems.clear();
  }
  for (Device& device : backend.devices) {
    for (const Device& seen : driver.devices) {
      if (seen.uuid == device.uuid && !device.divided) device.processors = seen.processors;
    }
  }
  if (driver.version == 0) return;
  backend.driver += fmt::format("{}for CUDA {}", backend.driver.empty() ? "" : ", ", toolkit_name(driver.version));
}

Problem driver_problem(const Backend& backend, const CudaDriver& driver, const EngineBuild& build) {
  if (driver.problem.exists()) return driver.problem;
  if (!driver.present && !backend.devices.empty()) {
    return {"the driver's libcuda.so.1 is not on the library path",
            "In a container, start it with --nv or --gpus. Otherwise tell the administrator"};
  }
  if (backend.devices.empty()) {
    if (!backend.problems.empty()) return {};
    if (driver.present) return {"the NVIDIA driver shows no GPU", "On a cluster, ask the scheduler for one"};
    return {"there is no NVIDIA driver here, as on a login node or a CPU node",
            "Run this on a GPU node; in a container, start it with --nv or --gpus"};
  }
  // A driver runs native code from any toolkit of its own major version.
  if (driver.version / 1000 >= build.toolkit_version / 1000) return {};
  return {fmt::format("the driver supports CUDA {}, and the engine was built with CUDA {}",
                      toolkit_name(driver.version), toolkit_name(build.toolkit_version)),
          fmt::format("Build Harrier with a CUDA {} toolkit, or have the driver updated", driver.version / 1000)};
}

Problem code_problem(const Device& device, const CudaDriver& driver, const EngineBuild& build) {
  if (device.architecture.empty()) return {};
  if (has_cuda_code(build.architectures, device.architecture, driver.version >= build.toolkit_version)) return {};
  const int capability = leading_number(device.architecture.substr(3));
  return {fmt::format("the engine has no code for {} that this driver (CUDA {}) can run; it was built with CUDA {} "
                      "for {}",
                      device.architecture, toolkit_name(driver.version), toolkit_name(build.toolkit_version),
                      build.architectures),
          fmt::format("Build Harrier with {} in CMAKE_CUDA_ARCHITECTURES{}", capability,
                      capability < 75 ? ", which needs a toolkit before CUDA 13" : "")};
}

}  // namespace

bool has_cuda_code(std::string_view architectures, std::string_view card, bool driver_compiles_ptx) {
  const int capability = leading_number(card.substr(3));
  const std::vector<std::string_view> entries = split(architectures);
  return std::any_of(entries.begin(), entries.end(), [&](std::string_view entry) {
    const int built = leading_number(entry);  // 0 for "all" and "native", which leave the question to the runtime.
    const bool native = !entry.ends_with("-virtual") && built / 10 == capability / 10;
    const bool ptx = !entry.ends_with("-real") && driver_compiles_ptx;
    return built == 0 || (built <= capability && (native || ptx));
  });
}

Backend find_nvidia_gpus() {
  Backend backend = ask_nvml();
  const CudaDriver driver = ask_cuda_driver();
  add_drivers_view(backend, driver);
  const EngineBuild build = inspect_engine(backend);
  for (const Problem& problem : {driver_problem(backend, driver, build), build.problem}) {
    if (problem.exists()) backend.disable(problem);
  }
  for (Device& device : backend.devices) {
    if (!device.problem.exists()) device.problem = code_problem(device, driver, build);
  }
  return backend;
}

}  // namespace harrier
