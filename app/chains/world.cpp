#include "app/chains/world.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sched.h>

#include <algorithm>

#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/devices/system.h"
#include "likelihood/gpu/gpu_engine.h"

namespace harrier {
namespace {

std::int64_t launched_ranks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const std::optional<std::string> count = environment(name)) return parse_integer(*count).value_or(1);
  }
  return 1;
}

std::unique_ptr<Network> start_network() {
  // Open MPI's own plug-ins need its symbols to be global.
  void* library = dlopen(module_path("mpi").c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "harrier_start_network");
  if (entry == nullptr) {
    throw InputError(
        fmt::format("several ranks were started, but the MPI module does not load: {}. Build Harrier with "
                    "this MPI, or start one process",
                    dlerror()));
  }
  return std::unique_ptr<Network>(reinterpret_cast<decltype(&harrier_start_network)>(entry)());
}

}  // namespace

World::World(bool wanted) {
  if (!wanted || launched_ranks() < 2) return;
  network_ = start_network();
  rank_ = network_->rank();
  const std::vector<std::string> hosts = all_gather(host_name());
  size_ = size_of(hosts);
  if (size_ != launched_ranks()) {
    throw InputError(fmt::format("{} ranks were started, but MPI connects only {}. Use mpirun, or srun --mpi=pmix",
                                 launched_ranks(), size_));
  }
  local_rank_ = static_cast<int>(std::count(hosts.begin(), hosts.begin() + rank_, hosts[rank_]));

  local_size_ = static_cast<int>(std::count(hosts.begin(), hosts.end(), hosts[rank_]));
  cpu_set_t mask{};
  sched_getaffinity(0, sizeof mask, &mask);
  const std::vector<std::string> masks =
      all_gather(hosts[rank_] + std::string(reinterpret_cast<char*>(&mask), sizeof mask));
  sharers_ = static_cast<int>(std::count(masks.begin(), masks.end(), masks[rank_]));
}

std::vector<std::string> World::all_gather(const std::string& message) {
  return network_ ? network_->all_gather(message) : std::vector{message};
}

std::optional<Outcome> World::first_failure(const std::function<void()>& step) {
  std::string failure;
  try {
    step();
  } catch (const std::exception&) {
    const Outcome outcome = Outcome::of_exception();
    failure = static_cast<char>(outcome.exit_code) + outcome.error;
  }
  for (const std::string& each : all_gather(failure)) {
    if (!each.empty()) return Outcome{each[0], each.substr(1)};
  }
  return std::nullopt;
}

}  // namespace harrier
