#include "likelihood/devices/cpu_device.h"

#include <fmt/core.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/cpu/kernels.h"
#include "likelihood/devices/scheduler.h"
#include "likelihood/devices/system.h"

namespace harrier {
namespace {

/// The folders whose limits bind this process: its cgroups and their ancestors, in version 2 and in version 1.
std::vector<std::filesystem::path> cgroup_folders(std::string_view controller) {
  std::vector<std::filesystem::path> folders;
  const std::string memberships = read_setting(system_path("/proc/self/cgroup"));
  for (const std::string_view line : split(memberships, "\n")) {  // number:controllers:path
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    const std::vector<std::string_view> controllers = split(line.substr(first, second - first), ",");
    if (!controllers.empty() && std::count(controllers.begin(), controllers.end(), controller) == 0) continue;
    folders.push_back(system_path("/sys/fs/cgroup") / (controllers.empty() ? "" : controller));
    for (const std::string_view part : split(line.substr(second + 1), "/")) folders.push_back(folders.back() / part);
  }
  return folders;
}

double cgroup_cores() {
  double cores = kInfinity;
  for (const std::filesystem::path& folder : cgroup_folders("cpu")) {
    const std::string text = read_setting(folder / "cpu.max") + read_setting(folder / "cpu.cfs_quota_us") + " " +
                             read_setting(folder / "cpu.cfs_period_us");
    const std::vector<std::string_view> words = split(text);
    const double quota = words.size() == 2 ? parse_number(words[0]).value_or(0) : 0;
    if (quota > 0) cores = std::min(cores, quota / parse_number(words[1]).value_or(1));
  }
  return cores;
}

std::size_t memory_limit() {
  auto bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const std::filesystem::path& folder : cgroup_folders("memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      bytes = std::min(bytes, parse_number(read_setting(folder / name)).value_or(kInfinity));
    }
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace

CoreLimit core_limit(int sharers) {
  CoreLimit limit{std::max(1, omp_get_num_procs() / sharers), "the affinity mask"};
  const auto tighten = [&](double cores, const char* source) {
    if (cores > 0 && cores < limit.cores) limit = {std::max(1, static_cast<int>(cores)), source};
  };
  const auto variable = [](const char* name) { return parse_number(environment(name).value_or("")).value_or(0); };
  tighten(cgroup_cores() / sharers, "the cgroup's CPU quota");
  for (const char* name : {"SLURM_CPUS_ON_NODE", "NSLOTS", "PBS_NUM_PPN", "NCPUS", "LSB_DJOB_NUMPROC"}) {
    tighten(variable(name) / sharers, name);
  }
  tighten(static_cast<double>(oar_cores()) / sharers, "OAR_NODEFILE");
  for (const char* name : {"SLURM_CPUS_PER_TASK", "OMP_NUM_THREADS"}) tighten(variable(name), name);
  return limit;
}

Device cpu_device(int sharers) {
  return {.id = "cpu",
          .name = fmt::format("CPU with {} ({}-bit vectors)", cpu::simd_name(), cpu::simd_bits()),
          .architecture = cpu::simd_name(),
          .processors = core_limit(sharers).cores,
          .memory_bytes = memory_limit()};
}

}  // namespace harrier
