#pragma once

#include <optional>
#include <string>
#include <vector>

#include "likelihood/devices/device.h"

namespace harrier {

/// The node's devices. GPUs are looked for only when first needed, so a CPU run never touches a driver.
class Inventory {
 public:
  /// See core_limit() for `sharers`.
  explicit Inventory(bool single_precision = false, int sharers = 1);

  const Device& cpu() const { return cpu_; }
  const std::vector<Backend>& backends();
  /// In the order of their list numbers: the CPU, this job's GPUs, and then the others.
  std::vector<Device> devices();
  /// Why no GPU, or none of one back end, is usable: a line for each cause, each after a line break.
  std::string obstacles(const std::string& backend = "");

 private:
  bool single_precision_;
  Device cpu_;
  std::optional<std::vector<Backend>> backends_;
};

}  // namespace harrier
