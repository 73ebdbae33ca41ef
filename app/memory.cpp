#include "app/memory.h"

#include <fmt/core.h>

#include <fstream>

#include "core/error.h"
#include "core/text.h"
#include "likelihood/cpu/memory_plan.h"
#include "likelihood/devices/split_engine.h"

namespace harrier {
namespace {

/// Adds up what the CPU engine would take for the tasks, and computes nothing.
class PlanningEngine final : public Engine {
 public:
  PlanningEngine(const Share& share, std::span<const PartitionData> partitions, std::size_t& bytes)
      : share_(share), partitions_(partitions.begin(), partitions.end()), bytes_(bytes) {}

  void evaluate(std::span<const Task> tasks, std::span<double> log_likelihoods) override {
    std::fill(log_likelihoods.begin(), log_likelihoods.end(), 0);
    if (share_.device->is_gpu()) return;
    for (const Task& task : tasks) bytes_ += plan_cpu_memory(partitions_[task.partition], task, share_.threads);
  }

 private:
  Share share_;
  std::vector<PartitionData> partitions_;
  std::size_t& bytes_;
};

/// A figure of /proc/self/status. getrusage() would count the peak of whatever started this program too.
std::size_t status_bytes(std::string_view name) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != name;) {
  }
  std::size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

std::size_t resident_bytes() { return status_bytes("VmRSS:"); }

std::size_t plan_cpu_engines(Session& session, const Placement& placement) {
  std::size_t bytes = 0;
  if (placement.empty()) return bytes;
  const std::unique_ptr<Engine> planner = make_split_engine(
      shares_of(session.workload(), placement),
      [&](const Share& share, auto partitions) { return std::make_unique<PlanningEngine>(share, partitions, bytes); });
  const ChainSpec& chain = session.analysis().chains.front();
  Posterior posterior(session.analysis().graph, *chain.target, chain.observed(), planner.get());
  posterior.compute();
  posterior.refresh_observed();
  return bytes;
}

}  // namespace

std::size_t peak_resident_bytes() { return std::max(status_bytes("VmHWM:"), resident_bytes()); }

std::size_t plan_host_memory(Session& session, const Placement& placement) {
  // Each thread has a part-used huge page or two, and sampling touches more of the program.
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  const std::size_t threads = placement.empty() ? 0 : placement[0].threads;
  const std::size_t engines = plan_cpu_engines(session, placement) + (2 * threads + 1) * kMebibyte;
  return std::max(peak_resident_bytes(), resident_bytes() + engines);
}

void require_memory(Session& session, const Placement& placement, int copies) {
  std::size_t cpu_bound = 0;
  for (const Share& share : shares_of(session.workload(), placement)) {
    if (!share.device->is_gpu()) cpu_bound += copies * cpu_memory_bound(share.data);
  }
  for (const Device& device : devices_of(placement)) {
    // The exact plan takes time, and NVML may refuse to give a card's memory.
    if (device.is_gpu() ? device.memory_bytes == 0 : resident_bytes() + cpu_bound < device.memory_bytes) continue;
    const std::size_t needed = device.is_gpu() ? plan_gpu_memory(session.workload(), placement, device, copies)
                                               : resident_bytes() + copies * plan_cpu_engines(session, placement);
    if (needed <= device.free_bytes()) continue;
    throw DeviceError(fmt::format(
        "{} {} on {} ({}), which has {} free. {}", copies == 1 ? "the analysis needs" : "the chains need",
        format_bytes(needed), device.id, device.name, format_bytes(device.free_bytes()),
        device.is_gpu() ? "Ask for a larger GPU or slice, split it among several as with --device cuda:0,cuda:1, or "
                          "use --device cpu, which needs far less where sites repeat"
                        : "Ask the scheduler for more memory, or use a GPU"));
  }
}

}  // namespace harrier
