#include "likelihood/devices/inventory.h"

#include <fmt/core.h>

#include <algorithm>

#include "likelihood/devices/backends.h"
#include "likelihood/devices/cpu_device.h"
#include "likelihood/devices/grant.h"

namespace harrier {

Inventory::Inventory(bool single_precision, int sharers)
    : single_precision_(single_precision), cpu_(cpu_device(sharers)) {}

const std::vector<Backend>& Inventory::backends() {
  if (!backends_) {
    backends_ = {find_nvidia_gpus(), find_amd_gpus()};
    for (Backend& backend : *backends_) {
      apply_grant(backend);
      for (Device& device : backend.devices) device.single_precision = single_precision_;
    }
  }
  return *backends_;
}

std::vector<Device> Inventory::devices() {
  std::vector<Device> all{cpu_};
  for (const Backend& backend : backends()) all.insert(all.end(), backend.devices.begin(), backend.devices.end());
  std::stable_partition(all.begin(), all.end(), [](const Device& device) { return device.grant != Grant::kDenied; });
  return all;
}

std::string Inventory::obstacles(const std::string& backend) {
  const bool has_cards = devices().size() > 1;
  std::string text;
  const auto add = [&](const std::string& subject, const Problem& problem) {
    if (text.find(problem.text()) == std::string::npos) text += fmt::format("\n  {}: {}", subject, problem.text());
  };
  for (const Backend& each : backends()) {
    // On a node with one vendor's cards, the lack of the other's is no news.
    if (backend.empty() ? has_cards && each.devices.empty() : each.name != backend) continue;
    for (const Problem& problem : each.problems) add(each.name, problem);
    for (const Device& device : each.devices) add(device.id.empty() ? device.name : device.id, device.problem);
  }
  return text;
}

}  // namespace harrier
