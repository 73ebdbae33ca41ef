#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "app/commands.h"
#include "core/text.h"
#include "likelihood/devices/nvml.h"
#include "likelihood/devices/system.h"

namespace harrier {
namespace {

/// By the name of a Grid Engine complex, such as gpu_free or mig_1g_5gb_free.
std::map<std::string, int> count_free_devices() {
  std::map<std::string, int> counts{{"gpu_free", 0}, {"mig_free", 0}};
  for (const Device& device : ask_nvml().devices) {
    const int is_free = !device.divided && !device.problem.exists() && device.processes == 0 ? 1 : 0;
    counts[device.is_slice() ? "mig_free" : "gpu_free"] += is_free;
    if (!device.is_slice()) continue;
    std::string profile = device.profile;
    std::replace_if(
        profile.begin(), profile.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    counts["mig_" + profile + "_free"] += is_free;
  }
  return counts;
}

}  // namespace

/// The protocol is in sge_execd(8).
void gpu_sensor_command(const Options& options) {
  const std::string host = options.sensor_host.empty() ? host_name() : options.sensor_host;
  for (std::string line; std::getline(std::cin, line) && trim(line) != "quit";) {
    std::string report = "begin\n";
    for (const auto& [complex, count] : count_free_devices()) report += fmt::format("{}:{}:{}\n", host, complex, count);
    fmt::print("{}end\n", report);
    std::fflush(stdout);
  }
}

}  // namespace harrier
