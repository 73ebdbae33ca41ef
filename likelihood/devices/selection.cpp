#include "likelihood/devices/selection.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/devices/grant.h"
#include "likelihood/devices/system.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Such as 1g.5gb, 1c.3g.20gb or 1g.10gb+me.
bool is_profile(std::string_view text) {
  return is_digits(text.substr(0, 1)) && text.find("g.") != std::string_view::npos;
}

/// Jobs that start together both see a card as idle. So each holds a socket named after its card until it ends.
bool claim(const Device& device) {
  sockaddr_un address{AF_UNIX, {}};
  fmt::format_to_n(address.sun_path + 1, sizeof address.sun_path - 1, "harrier-{}-{}", device.index, device.uuid);
  const int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return true;
  close(descriptor);
  return false;
}

[[noreturn]] void refuse_device(std::string_view entry, std::string_view why) {
  throw DeviceError(fmt::format("the device {} is not available{}\nSee `harrier devices`", entry, why));
}

/// For an entry that names one device.
Device select_named(const std::string& entry, Inventory& inventory) {
  const bool is_uuid = lower_case(entry).starts_with("gpu-") || lower_case(entry).starts_with("mig-");
  const std::string backend = entry.substr(0, entry.find(':'));
  const bool is_id = (backend == "cuda" || backend == "hip") && is_digits(entry.substr(backend.size() + 1));
  if (!is_uuid && !is_id && !is_digits(entry)) {
    throw InputError(
        fmt::format("the device {}: expected auto alone, or cpu, gpu, cuda:N, hip:N, a UUID, a MIG profile or a "
                    "number from `harrier devices`",
                    in_quotes(entry)));
  }
  std::vector<Device> found;
  int number = 0;
  for (const Device& device : inventory.devices()) {
    const bool has_number = parse_integer(entry) == number++;
    if (has_number || device.id == entry || (is_uuid && matches_uuid(device, entry))) found.push_back(device);
  }
  if (found.empty()) refuse_device(entry, ": this job has no such device" + inventory.obstacles(is_id ? backend : ""));
  if (found.size() > 1) refuse_device(entry, ": several UUIDs start like that. Give more of it");

  if (found[0].grant == Grant::kDenied && !is_uuid) {
    refuse_device(entry, ": it was not granted to this job, so only its UUID selects it" + inventory.obstacles());
  }
  if (found[0].problem.exists()) refuse_device(entry, ": " + found[0].problem.text());
  if (found[0].divided) refuse_device(entry, ": it is divided into MIG slices. Name one of those");
  return found[0];
}

/// For "gpu", a back end or a MIG profile.
std::vector<Device> select_kind(const std::string& kind, Inventory& inventory, const std::vector<Device>& taken) {
  std::vector<Device> found;
  std::string offered;
  for (const Device& device : inventory.devices()) {
    if (!device.is_gpu() || !device.is_usable()) continue;
    offered += fmt::format("\n  {}: {}", device.id, device.name);
    const bool is_free = std::none_of(taken.begin(), taken.end(), [&](const Device& d) { return d.id == device.id; });
    if (is_free && (kind == "gpu" || kind == device.backend || kind == device.profile)) found.push_back(device);
  }
  if (found.empty() && !offered.empty()) refuse_device(kind, ". This job has only:" + offered);
  if (found.empty()) refuse_device(kind, ":" + inventory.obstacles(kind == "cuda" || kind == "hip" ? kind : ""));
  sort_by_preference(found);
  return found;
}

const char* pin_variable(std::string_view backend) {
  return backend == "cuda" ? "CUDA_VISIBLE_DEVICES" : "ROCR_VISIBLE_DEVICES";
}

std::string pin_name(const Device& device) { return device.uuid.empty() ? std::to_string(device.index) : device.uuid; }

}  // namespace

void sort_by_preference(std::vector<Device>& devices) {
  // An idle card's driver takes some memory too, so only whole eighths count as being in use.
  const auto load = [](const Device& device) {
    return std::pair(device.processes, 8 * device.used_bytes / (device.memory_bytes + 1));
  };
  std::stable_sort(devices.begin(), devices.end(), [&](const Device& first, const Device& second) {
    return std::pair(load(first), second.memory_bytes) < std::pair(load(second), first.memory_bytes);
  });
}

std::vector<Device> select_devices(std::string_view request, Inventory& inventory, bool all_that_fit) {
  std::vector<Device> chosen;
  for (const std::string_view piece : split(request, ", ")) {
    const std::string entry = lower_case(piece);
    if (entry == "cpu" || entry == "0") {
      chosen.push_back(inventory.cpu());
    } else if (entry != "gpu" && entry != "cuda" && entry != "hip" && !is_profile(entry)) {
      chosen.push_back(select_named(entry, inventory));
    } else if (const std::vector<Device> found = select_kind(entry, inventory, chosen);
               all_that_fit && found[0].grant == Grant::kGranted) {
      chosen.insert(chosen.end(), found.begin(), found.end());
    } else {
      const auto claimed =
          found[0].grant == Grant::kGranted ? found.end() : std::find_if(found.begin(), found.end(), claim);
      chosen.push_back(claimed == found.end() ? found[0] : *claimed);
    }
  }
  if (chosen.empty()) throw InputError("the list of devices is empty. Give auto, cpu, gpu or one of `harrier devices`");
  return chosen;
}

void pin_gpus(std::span<const Device> devices) {
  for (const std::string_view backend : {"cuda", "hip"}) {
    std::vector<std::string> names;
    for (const Device& device : devices) {
      if (device.backend == backend && std::count(names.begin(), names.end(), pin_name(device)) == 0) {
        names.push_back(pin_name(device));
      }
    }
    if (names.empty()) continue;
    setenv(pin_variable(backend), fmt::format("{}", fmt::join(names, ",")).c_str(), 1);
    if (backend == "cuda") continue;
    // Without this, HIP would filter the cards again by CUDA_VISIBLE_DEVICES.
    std::vector<int> ordinals(names.size());
    std::iota(ordinals.begin(), ordinals.end(), 0);
    setenv("HIP_VISIBLE_DEVICES", fmt::format("{}", fmt::join(ordinals, ",")).c_str(), 1);
    unsetenv("GPU_DEVICE_ORDINAL");
  }
}

const GpuModule& pinned_module(const Device& device) {
  const GpuModule& module = load_gpu_module(device.module());
  const std::string pinned = environment(pin_variable(device.backend)).value_or("");
  int count = 0;
  if (const char* failure = module.count_devices(&count)) throw DeviceError(fmt::format("{}: {}", pinned, failure));
  if (count >= size_of(split(pinned, ","))) return module;
  throw DeviceError(
      fmt::format("the driver shows this process only {} of {}. Before R570, NVIDIA's gives a process one MIG slice; "
                  "use one, or give each its own chain with --chains",
                  count, pinned));
}

int pinned_ordinal(const Device& device) {
  const std::string pinned = environment(pin_variable(device.backend)).value_or("");
  const std::vector<std::string_view> names = split(pinned, ",");
  return static_cast<int>(std::find(names.begin(), names.end(), pin_name(device)) - names.begin());
}

}  // namespace harrier
