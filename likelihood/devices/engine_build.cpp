#include <fmt/core.h>

#include "core/error.h"
#include "likelihood/devices/backends.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {

std::string toolkit_name(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

EngineBuild inspect_engine(Backend& backend) {
  const bool is_cuda = backend.name == "cuda";
  const char* vendor = is_cuda ? "CUDA" : "HIP";
  if (!std::filesystem::exists(module_path(backend.name))) {
    return {.problem = {
                fmt::format("the {} engine was not built: there is no {}", vendor, module_path(backend.name).string()),
                fmt::format("Build Harrier again with {} on PATH. That needs no GPU, and one build serves "
                            "every node",
                            is_cuda ? "nvcc" : "hipcc")}};
  }
  try {
    const nlohmann::json facts = in_child([&] {
      const GpuModule& module = load_gpu_module(backend.name);
      return nlohmann::json::array({module.toolkit_version, module.architectures});
    });
    EngineBuild build{facts[0].get<int>(), facts[1].get<std::string>()};
    backend.engine = fmt::format("{} {} for {}", vendor, toolkit_name(build.toolkit_version), build.architectures);
    return build;
  } catch (const DeviceError& error) {
    return {.problem = {fmt::format("the {} engine does not load: {}", vendor, error.what()),
                        "Load the environment modules that Harrier was built with, or build it again"}};
  }
}

}  // namespace harrier
