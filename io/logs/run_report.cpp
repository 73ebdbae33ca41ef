#include "io/logs/run_report.h"

#include <nlohmann/json.hpp>

namespace harrier {

std::string RunReport::json() const {
  const nlohmann::ordered_json report{{"harrier_version", harrier_version},
                                      {"analysis", analysis},
                                      {"device", device},
                                      {"device_name", device_name},
                                      {"threads", threads},
                                      {"seed", seed},
                                      {"states", states},
                                      {"startup_seconds", startup_seconds},
                                      {"sampling_seconds", sampling_seconds},
                                      {"states_per_second", states_per_second()},
                                      {"peak_memory_bytes", peak_memory_bytes},
                                      {"stop_reason", stop_reason},
                                      {"outputs", outputs}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace harrier
