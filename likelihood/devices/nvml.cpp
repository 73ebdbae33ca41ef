#include "likelihood/devices/nvml.h"

#include <fmt/core.h>

#include <array>

#include "core/error.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/devices/device_json.h"
#include "likelihood/devices/shared_library.h"
#include "likelihood/devices/system.h"

namespace harrier {
namespace {

// The numbers and layouts are those of nvml.h, which not every toolkit has.
enum NvmlStatus { kNoPermission = 4, kDriverNotLoaded = 9, kVersionMismatch = 18 };
enum ComputeMode { kProhibited = 2, kExclusiveProcess = 3 };

struct NvmlMemory {
  unsigned long long total, free, used;
};

struct NvmlAttributes {
  unsigned multiprocessors;
  std::array<unsigned, 7> engines_and_slices;
  unsigned long long mebibytes;
};

class Nvml : public SharedLibrary {
 public:
  Nvml() : SharedLibrary("libnvidia-ml.so.1") {}

  template <typename T>
  T get(const char* function, void* handle) const {
    T value{};
    return call(function, handle, &value) == 0 ? value : T{};
  }

  std::string text(const char* function, void* handle) const {
    std::array<char, 96> buffer{};
    return call(function, handle, buffer.data(), unsigned{buffer.size()}) == 0 ? buffer.data() : "";
  }
};

/// What cards and slices have in common. A refused query leaves its field empty.
Device describe(const Nvml& nvml, void* handle, int index) {
  const auto memory = nvml.get<NvmlMemory>("nvmlDeviceGetMemoryInfo", handle);
  // Asked for no entries, these give the number.
  unsigned processes = 0;
  for (const char* function : {"nvmlDeviceGetComputeRunningProcesses_v3", "nvmlDeviceGetComputeRunningProcesses_v2"}) {
    if (nvml.call(function, handle, &processes, static_cast<void*>(nullptr)) != Nvml::kNoSuchFunction) break;
  }
  return {.backend = "cuda",
          .name = nvml.text("nvmlDeviceGetName", handle),
          .uuid = nvml.text("nvmlDeviceGetUUID", handle),
          .index = index,
          .memory_bytes = memory.total,
          .used_bytes = memory.total - memory.free,
          .processes = static_cast<int>(processes)};
}

Problem compute_mode_problem(int mode, const Device& card) {
  if (mode == kProhibited) {
    return {"its compute mode is Prohibited", "An administrator can change that with nvidia-smi -c DEFAULT"};
  }
  // An MPS server is the one process on its card, and serves everyone.
  const std::string mps = environment("CUDA_MPS_PIPE_DIRECTORY").value_or("/tmp/nvidia-mps") + "/control";
  std::error_code unreadable;
  if (mode != kExclusiveProcess || card.processes == 0 || std::filesystem::exists(mps, unreadable)) return {};
  return {"another process holds it in exclusive mode", "Wait for that process, or choose another card"};
}

Device describe_slice(const Nvml& nvml, void* handle, const Device& card) {
  Device slice = describe(nvml, handle, card.index);
  const auto attributes = nvml.get<NvmlAttributes>("nvmlDeviceGetAttributes_v2", handle);
  slice.processors = static_cast<int>(attributes.multiprocessors);
  if (slice.memory_bytes == 0) slice.memory_bytes = attributes.mebibytes << 20U;
  slice.architecture = card.architecture;
  slice.parent = card.uuid;
  slice.profile = slice.name.substr(slice.name.rfind(' ') + 1);  // "NVIDIA A100-SXM4-40GB MIG 1g.5gb"
  slice.instance = fmt::format("{}/{}", nvml.get<unsigned>("nvmlDeviceGetGpuInstanceId", handle),
                               nvml.get<unsigned>("nvmlDeviceGetComputeInstanceId", handle));
  // Drivers before R470 give a slice its card's UUID.
  if (!slice.uuid.starts_with("MIG-")) slice.uuid = fmt::format("MIG-{}/{}", card.uuid, slice.instance);
  return slice;
}

void add_card(const Nvml& nvml, unsigned index, std::vector<Device>& devices) {
  void* handle = nullptr;
  if (const int status = nvml.call("nvmlDeviceGetHandleByIndex_v2", index, &handle); status != 0) {
    const Problem problem =
        status == kNoPermission
            ? Problem{"this process has no permission to open it", "It is probably another job's; ask the scheduler"}
            : Problem{fmt::format("it does not answer (NVML error {})", status), "Tell the administrator"};
    devices.push_back({.backend = "cuda",
                       .name = fmt::format("NVIDIA GPU {}", index),
                       .index = static_cast<int>(index),
                       .accessible = false,
                       .problem = problem});
    return;
  }
  Device card = describe(nvml, handle, static_cast<int>(index));
  int major = 0;
  int minor = 0;
  if (nvml.call("nvmlDeviceGetCudaComputeCapability", handle, &major, &minor) == 0) {
    card.architecture = fmt::format("sm_{}{}", major, minor);
  }
  unsigned mig_mode = 0;
  unsigned pending_mode = 0;
  card.divided = nvml.call("nvmlDeviceGetMigMode", handle, &mig_mode, &pending_mode) == 0 && mig_mode == 1;

  std::vector<Device> slices;
  const unsigned places = card.divided ? nvml.get<unsigned>("nvmlDeviceGetMaxMigDeviceCount", handle) : 0;
  for (unsigned place = 0; place < places; ++place) {
    void* slice = nullptr;
    if (nvml.call("nvmlDeviceGetMigDeviceHandleByIndex", handle, place, &slice) != 0) continue;
    slices.push_back(describe_slice(nvml, slice, card));
  }
  if (!card.divided) {
    card.problem = compute_mode_problem(nvml.get<int>("nvmlDeviceGetComputeMode", handle), card);
  } else if (slices.empty()) {
    card.problem = {"it is in MIG mode, with no slice that this process may open",
                    "Ask the scheduler for a slice, or the administrator to make some"};
  }
  devices.push_back(card);
  devices.insert(devices.end(), slices.begin(), slices.end());
}

Backend list_cards() {
  Backend backend{"cuda"};
  const Nvml nvml;
  if (!nvml.is_loaded()) return backend;
  unsigned count = 0;
  int status = nvml.call("nvmlInit_v2");
  if (status == 0) status = nvml.call("nvmlDeviceGetCount_v2", &count);
  if (status == kDriverNotLoaded) {
    backend.problems.push_back(
        {"the NVIDIA driver is installed but not running, as on many login nodes", "Run this on a GPU node"});
  } else if (status == kVersionMismatch) {
    backend.problems.push_back({"the NVIDIA libraries and the kernel module have different versions",
                                "The node needs a restart after its driver update"});
  } else if (status == kNoPermission) {
    backend.problems.push_back({"this process has no permission to use the NVIDIA driver",
                                "Ask the scheduler for a GPU, or the administrator for access to /dev/nvidiactl"});
  } else if (status != 0) {
    throw DeviceError(fmt::format("error {}", status));
  }
  std::array<char, 80> version{};
  nvml.call("nvmlSystemGetDriverVersion", version.data(), unsigned{version.size()});
  backend.driver = version.data();
  for (unsigned index = 0; index < count; ++index) add_card(nvml, index, backend.devices);
  return backend;
}

}  // namespace

Backend ask_nvml() try { return in_child(list_cards).get<Backend>(); } catch (const DeviceError& error) {
  return {.name = "cuda",
          .problems = {{fmt::format("NVML failed: {}", error.what()), "See whether nvidia-smi works on this node"}}};
}

}  // namespace harrier
