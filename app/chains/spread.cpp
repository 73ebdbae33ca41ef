#include "app/chains/spread.h"

#include <algorithm>
#include <map>

#include "app/auto_choice.h"
#include "app/choice.h"
#include "app/memory.h"
#include "likelihood/cpu/kernels.h"
#include "likelihood/devices/selection.h"

namespace harrier {
namespace {

bool leaves_all_to_auto(const Options& options) {
  return options.device == "auto" && options.places.empty() && options.beagle_order.empty();
}

/// A newer CPU can run an older one's instructions, and so give the same bits.
void recall_instruction_set(const PlacementRecord& record) {
  for (const AssignmentRecord& assignment : record) {
    for (const DeviceRecord& device : assignment.devices) {
      if (device.id == "cpu") return cpu::limit_simd(device.architecture);
    }
  }
}

/// The granted GPUs that would give the same bits: those of the same model if there are any.
std::vector<Device> gpus_like(const DeviceRecord& recorded, Inventory& inventory) {
  std::vector<Device> gpus = granted_gpus(inventory);
  std::erase_if(gpus, [&](const Device& gpu) { return gpu.architecture != recorded.architecture; });
  const auto differs = [&](const Device& gpu) { return gpu.name != recorded.name; };
  if (!std::all_of(gpus.begin(), gpus.end(), differs)) std::erase_if(gpus, differs);
  return gpus;
}

/// `seat` is the chain's number on this node, by which chains spread over like GPUs.
std::optional<Placement> recall_placement(ChainRun& run, Inventory& inventory, int seat, int thread_limit) try {
  const PlacementRecord* record = run.earlier_placement();
  if (record == nullptr || !leaves_all_to_auto(run.options()) || record->size() != run.session().workload().size()) {
    return std::nullopt;
  }
  std::map<std::string, Device> successors{{"cpu", inventory.cpu()}};
  Placement placement;
  for (const AssignmentRecord& assignment : *record) {
    placement.push_back({{}, std::clamp(assignment.threads, 1, thread_limit)});
    for (const DeviceRecord& device : assignment.devices) {
      if (!successors.contains(device.id)) {
        const std::vector<Device> gpus = gpus_like(device, inventory);
        if (gpus.empty()) return std::nullopt;
        successors.emplace(device.id, gpus[(seat + successors.size() - 1) % gpus.size()]);
      }
      placement.back().devices.push_back(successors.at(device.id));
    }
  }
  require_memory(run.session(), placement);
  return placement;
} catch (const DeviceError&) {
  return std::nullopt;
}

Placement place_alone(ChainRun& run, const Options& options, Inventory& inventory, bool explains) {
  const Choice choice = choose_placement(run.session(), options, inventory, run.states_left());
  for (const std::string& line : choice.reasons) {
    if (explains) print_comment(line);
  }
  return choice.placement;
}

/// Deals chains out over the devices that the options name, or that `auto` finds fastest for one of them.
class Dealer {
 public:
  Dealer(ChainRun& first, Inventory& inventory, int thread_limit, bool explains)
      : inventory_(inventory), options_(first.options()), is_automatic_(options_.device == "auto") {
    options_.threads = thread_limit;
    if (!is_automatic_) {
      pool_ = select_devices(options_.device, inventory, true);
      return;
    }
    const std::vector<Device> chosen = devices_of(place_alone(first, options_, inventory, explains));
    if (std::any_of(chosen.begin(), chosen.end(), [](const Device& device) { return device.is_gpu(); })) {
      pool_ = granted_gpus(inventory);
    }
    if (pool_.empty()) pool_ = {inventory.cpu()};
  }

  Placement place(ChainRun& run, int seat) {
    for (int offset = 0; offset < (is_automatic_ ? size_of(pool_) : 0); ++offset) {
      try {
        return place_on(run, pool_[(seat + offset) % pool_.size()]);
      } catch (const DeviceError&) {  // It is full. The last resort says so, if it is too.
      }
    }
    return place_on(run, is_automatic_ ? inventory_.cpu() : pool_[seat % pool_.size()]);
  }

 private:
  Placement place_on(ChainRun& run, const Device& device) {
    options_.device = device.id;
    Placement placement = choose_placement(run.session(), options_, inventory_, 0).placement;
    require_memory(run.session(), placement, tenants_[device.id] + 1);
    ++tenants_[device.id];
    return placement;
  }

  Inventory& inventory_;
  Options options_;
  bool is_automatic_;
  std::vector<Device> pool_;
  std::map<std::string, int> tenants_;
};

}  // namespace

void place_chains(std::deque<ChainRun>& runs, const World& world) {
  std::vector<ChainRun*> active;
  for (ChainRun& run : runs) {
    if (!run.has_nothing_to_do()) active.push_back(&run);
  }
  if (active.empty()) return;
  if (const PlacementRecord* record = active[0]->earlier_placement()) recall_instruction_set(*record);
  const Options& options = active[0]->options();
  Inventory inventory(options.single_precision, world.sharers());
  const int limit = std::max(1, thread_limit(options, inventory) / size_of(active));
  std::optional<Dealer> dealer;
  for (int index = 0; index < size_of(active); ++index) {
    ChainRun& run = *active[index];
    const int seat = world.local_rank() + world.local_size() * index;
    if (std::optional<Placement> placement = recall_placement(run, inventory, seat, limit)) {
      if (seat == 0) print_comment("--device auto keeps to the checkpoint's kind of device");
      run.set_placement(std::move(*placement));
    } else if (options.chains == 1 && !options.is_heated()) {
      run.set_placement(place_alone(run, options, inventory, true));
    } else {
      if (!dealer) dealer.emplace(run, inventory, limit, world.rank() == 0);
      run.set_placement(dealer->place(run, seat));
    }
  }
}

}  // namespace harrier
