#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/cpu/kernels.h"
#include "likelihood/devices/cpu_device.h"
#include "likelihood/devices/inventory.h"
#include "likelihood/devices/self_test.h"

namespace harrier {
namespace {

struct TestResult {
  bool passed;
  std::string text;
};

/// Nothing for a device that is not this job's.
std::optional<TestResult> run_test(const Device& device) try {
  if (device.grant == Grant::kDenied) return std::nullopt;
  if (device.problem.exists()) return TestResult{false, "it cannot be used"};
  const double difference = test_device(device);
  return TestResult{difference <= kEngineTolerance, fmt::format("{:.1e} from the reference, relative", difference)};
} catch (const DeviceError& error) {
  return TestResult{false, error.what()};
}

std::string_view standing(const Device& device) {
  if (device.divided) return "divided into MIG slices";
  return device.grant == Grant::kGranted ? "granted" : device.grant == Grant::kDenied ? "not granted" : "not assigned";
}

std::string device_text(const Device& device, int number, const std::optional<TestResult>& test) {
  std::vector<std::string> facts{device.name};
  if (device.is_gpu() && !device.architecture.empty()) facts.push_back(device.architecture);
  if (!device.is_gpu()) {
    facts.push_back(
        fmt::format("{} core{} by {}", device.processors, device.processors == 1 ? "" : "s", core_limit().source));
  } else if (device.processors > 0) {
    facts.push_back(fmt::format("{} multiprocessors", device.processors));
  }
  if (device.memory_bytes > 0) facts.push_back(format_bytes(device.memory_bytes));
  if (device.processes > 0) facts.push_back(fmt::format("in use ({} free)", format_bytes(device.free_bytes())));
  std::string text = fmt::format("{:<3}{:<8}{}: {}\n", number, device.grant == Grant::kDenied ? "-" : device.id,
                                 fmt::join(facts, ", "), standing(device));
  const auto add = [&](const std::string& line) { text += fmt::format("{:11}{}\n", "", line); };
  if (!device.uuid.empty()) add(device.uuid + (device.is_slice() ? " on " + device.parent : ""));
  if (device.problem.exists()) add("Unusable: " + device.problem.text());
  if (test) add(fmt::format("Test {}: {}", test->passed ? "passed" : "FAILED", test->text));
  return text;
}

nlohmann::ordered_json device_json(const Device& device, int number, const std::optional<TestResult>& test) {
  nlohmann::ordered_json json{{"number", number},
                              {"id", device.id},
                              {"name", device.name},
                              {device.is_gpu() ? "multiprocessors" : "cores", device.processors},
                              {"memory_bytes", device.memory_bytes},
                              {"backend", device.backend},
                              {"architecture", device.architecture},
                              {"granted", device.grant == Grant::kGranted},
                              {"usable", device.is_usable()}};
  if (device.is_gpu()) {
    json.update({{"uuid", device.uuid}, {"free_memory_bytes", device.free_bytes()}, {"divided", device.divided}});
  } else {
    json["vector_bits"] = cpu::simd_bits();
  }
  if (device.is_slice()) json.update({{"mig_profile", device.profile}, {"parent", device.parent}});
  if (device.problem.exists()) json.update({{"reason", device.problem.cause}, {"remedy", device.problem.cure}});
  if (test) json.update({{"test_passed", test->passed}, {"test", test->text}});
  return json;
}

std::string backend_text(const Backend& backend) {
  std::string text = fmt::format("\n{}\n", backend.name);
  if (!backend.engine.empty()) text += fmt::format("  Engine: {}\n", backend.engine);
  if (!backend.driver.empty()) text += fmt::format("  Driver: {}\n", backend.driver);
  if (!backend.devices.empty()) {
    text += fmt::format("  Grant: {}\n", backend.grant.empty() ? "no scheduler or variable limits it" : backend.grant);
  }
  for (const Problem& problem : backend.problems) text += fmt::format("  Problem: {}\n", problem.text());
  return text;
}

}  // namespace

void devices_command(const Options& options) {
  Inventory inventory;
  const std::vector<Device> devices = inventory.devices();
  nlohmann::ordered_json json{{"devices", nlohmann::json::array()}, {"unavailable", nlohmann::json::array()}};
  std::string text;
  int failures = 0;
  for (int number = 0; number < size_of(devices); ++number) {
    const std::optional<TestResult> test = options.test ? run_test(devices[number]) : std::nullopt;
    failures += test && !test->passed ? 1 : 0;
    text += device_text(devices[number], number, test);
    json["devices"].push_back(device_json(devices[number], number, test));
  }
  for (const Backend& backend : inventory.backends()) {
    text += backend_text(backend);
    json["backends"].push_back(
        {{"name", backend.name}, {"engine", backend.engine}, {"driver", backend.driver}, {"grant", backend.grant}});
    for (const Problem& problem : backend.problems) {
      json["unavailable"].push_back({{"backend", backend.name}, {"reason", problem.cause}, {"remedy", problem.cure}});
    }
  }
  fmt::print("{}", options.json ? json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n" : text);
  if (failures > 0) throw RunError(fmt::format("{} of this job's devices failed the test", failures));
}

}  // namespace harrier
