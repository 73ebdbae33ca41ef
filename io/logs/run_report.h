#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace harrier {

/// What NAME.run.json holds. docs/outputs.md describes the keys.
struct RunReport {
  std::string harrier_version;
  std::string analysis;
  std::string device;
  std::string device_name;
  int threads = 1;
  std::uint64_t seed = 0;
  std::int64_t states = 0;
  double startup_seconds = 0;
  double sampling_seconds = 0;
  std::int64_t peak_memory_bytes = 0;
  std::string stop_reason{};
  std::vector<std::string> outputs{};

  double states_per_second() const { return sampling_seconds > 0 ? static_cast<double>(states) / sampling_seconds : 0; }
  std::string json() const;
};

}  // namespace harrier
