#include "io/logs/run_report.h"

#include <algorithm>

#include "io/placement_json.h"

namespace harrier {
namespace {

std::string list_devices(const PlacementRecord& placement, std::string DeviceRecord::*field) {
  std::vector<std::string> seen;
  std::string text;
  for (const AssignmentRecord& assignment : placement) {
    for (const DeviceRecord& device : assignment.devices) {
      if (std::count(seen.begin(), seen.end(), device.id) > 0) continue;
      text += (seen.empty() ? "" : ",") + device.*field;
      seen.push_back(device.id);
    }
  }
  return seen.empty() ? "cpu" : text;
}

}  // namespace

std::string RunReport::device() const { return list_devices(placement, &DeviceRecord::id); }

std::string RunReport::json() const {
  int threads = 1;
  for (const AssignmentRecord& assignment : placement) threads = std::max(threads, assignment.threads);
  const nlohmann::ordered_json report{{"harrier_version", harrier_version},
                                      {"analysis", analysis},
                                      {"device", device()},
                                      {"device_name", list_devices(placement, &DeviceRecord::name)},
                                      {"threads", threads},
                                      {"seed", seed},
                                      {"states", states},
                                      {"startup_seconds", startup_seconds},
                                      {"sampling_seconds", sampling_seconds},
                                      {"states_per_second", states_per_second()},
                                      {"peak_memory_bytes", peak_memory_bytes},
                                      {"stop_reason", stop_reason},
                                      {"outputs", outputs},
                                      {"placement", nlohmann::json(placement)}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace harrier
