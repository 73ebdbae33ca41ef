#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "app/console.h"
#include "likelihood/devices/device.h"

namespace harrier {

void devices_command(const Options& options) {
  const std::vector<Backend> backends = gpu_backends();
  std::vector<Device> devices{cpu_device()};
  for (const Backend& backend : backends) devices.insert(devices.end(), backend.devices.begin(), backend.devices.end());

  nlohmann::ordered_json json{{"devices", nlohmann::json::array()}, {"unavailable", nlohmann::json::array()}};
  std::string text;
  for (std::size_t number = 0; number < devices.size(); ++number) {
    const Device& device = devices[number];
    const char* unit = device.is_gpu() ? "multiprocessors" : "cores";
    text += fmt::format("{:<2} {:<7} {}, {} {}, {}\n", number, device.id, device.name, device.processors, unit,
                        format_bytes(device.memory_bytes));
    json["devices"].push_back({{"number", number},
                               {"id", device.id},
                               {"name", device.name},
                               {unit, device.processors},
                               {"memory_bytes", device.memory_bytes}});
  }
  for (const Backend& backend : backends) {
    if (backend.problem.empty()) continue;
    text += fmt::format("{} is unavailable: {}\n", backend.name, backend.problem);
    json["unavailable"].push_back({{"backend", backend.name}, {"reason", backend.problem}});
  }
  fmt::print("{}", options.json ? json.dump(2) + "\n" : text);
}

}  // namespace harrier
