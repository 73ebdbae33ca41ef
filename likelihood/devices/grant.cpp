#include "likelihood/devices/grant.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"
#include "likelihood/devices/scheduler.h"
#include "likelihood/devices/system.h"

namespace harrier {
namespace {

using Devices = std::vector<Device*>;

template <typename Predicate>
Devices keep_if(Devices devices, const Predicate& predicate) {
  std::erase_if(devices, [&](const Device* device) { return !predicate(*device); });
  return devices;
}

bool holds(const Devices& devices, const Device& device) {
  return std::count(devices.begin(), devices.end(), &device) > 0;
}

bool computes(const Device& device) { return device.accessible && !device.divided; }

std::optional<int> parse_index(std::string_view text) {
  const std::optional<std::int64_t> value = parse_integer(text);
  return value && *value >= 0 && *value < 1'000'000 ? std::optional<int>(*value) : std::nullopt;
}

/// The card or slice that one entry of a list names, if it names just one.
Device* find_entry(const Devices& devices, std::string_view entry) {
  if (const std::optional<int> index = parse_index(entry)) {
    const Devices cards = keep_if(devices, [](const Device& device) { return !device.is_slice(); });
    return *index < size_of(cards) ? cards[*index] : nullptr;
  }
  const Devices matches = keep_if(devices, [&](const Device& device) { return matches_uuid(device, entry); });
  return matches.size() == 1 ? matches[0] : nullptr;
}

/// A card in MIG mode stands for the slices of it that this process can open.
void add_with_slices(Devices& chosen, const Device& named, const Devices& devices) {
  for (Device* device : devices) {
    const bool meant = device == &named || (device->is_slice() && device->parent == named.uuid);
    if (meant && computes(*device) && !holds(chosen, *device)) chosen.push_back(device);
  }
}

/// What a *_VISIBLE_DEVICES list leaves of the devices. As in the runtimes, it ends at its first bad entry.
Devices visible(const Devices& devices, std::string_view list) {
  const std::vector<std::string_view> entries = split(list, ", ");
  const Devices units = keep_if(devices, computes);
  // Where a cgroup leaves only the granted slices, a scheduler may count those from 0.
  Devices chosen;
  for (const std::string_view entry : entries) {
    const int index = parse_index(entry).value_or(size_of(units));
    if (index < size_of(units) && !holds(chosen, *units[index])) chosen.push_back(units[index]);
  }
  if (chosen.size() == units.size() && entries.size() == units.size()) return chosen;

  chosen.clear();
  for (const std::string_view entry : entries) {
    const Device* named = find_entry(devices, entry);
    if (named == nullptr) break;
    add_with_slices(chosen, *named, devices);
  }
  return chosen;
}

/// Applies the back end's variables, and describes those that are set.
Devices apply_variables(const std::string& backend, Devices devices, std::vector<std::string>& sources) {
  const auto apply = [&](const char* name) {
    const std::optional<std::string> list = environment(name);
    if (!list) return false;
    devices = visible(devices, *list);
    sources.push_back(fmt::format("{}={}", name, one_line(*list)));
    return true;
  };
  if (backend == "cuda") {
    apply("CUDA_VISIBLE_DEVICES");
  } else {
    // HIP filters what ROCR leaves. But Slurm gives the variables one value, which is meant to apply once.
    apply("ROCR_VISIBLE_DEVICES");
    const char* second = environment("HIP_VISIBLE_DEVICES") ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES";
    if (environment(second) != environment("ROCR_VISIBLE_DEVICES")) apply(second);
  }
  return keep_if(devices, computes);
}

/// The devices that a scheduler's ids name, or nothing if one is a name that cannot be resolved.
std::optional<Devices> resolve_ids(const std::vector<std::string>& ids, const Devices& all) {
  const auto is_uuid = [](const std::string& id) { return id.starts_with("GPU-") || id.starts_with("MIG-"); };
  // With as many devices in sight as were granted, a cgroup has done the choosing, and node-wide ids do not apply.
  const Devices units = keep_if(all, computes);
  if (units.size() == ids.size() && std::none_of(ids.begin(), ids.end(), is_uuid)) return units;
  Devices chosen;
  for (const std::string& id : ids) {
    if (!parse_index(id) && !is_uuid(id)) return std::nullopt;
    if (const Device* named = find_entry(all, id)) add_with_slices(chosen, *named, all);
  }
  return chosen;
}

struct Verdict {
  Devices chosen;
  Grant grant = Grant::kGranted;
  std::vector<std::string> sources{};
  Problem problem{};
};

Verdict read_grant(const std::string& backend, const Devices& all) {
  Verdict verdict;
  verdict.chosen =
      apply_variables(backend, keep_if(all, [](const Device& d) { return d.accessible; }), verdict.sources);
  const bool has_variable = !verdict.sources.empty();
  const std::optional<SchedulerGrant> scheduler = scheduler_grant();
  if (scheduler && !scheduler->ids.empty()) {
    verdict.sources.push_back(scheduler->source);
    if (const std::optional<Devices> granted = resolve_ids(scheduler->ids, all)) {
      verdict.chosen = keep_if(verdict.chosen, [&](const Device& device) { return holds(*granted, device); });
    } else if (!has_variable) {
      verdict.chosen.clear();
      verdict.problem = {fmt::format("the grant {} uses the site's own names", scheduler->source),
                         "Map them to indices or UUIDs, as with HARRIER_GPU_NAMES=\"GPU1=0 GPU2=1\", or in "
                         "/etc/harrier/gpu-names"};
    }
  } else if (scheduler && !has_variable) {
    verdict = {verdict.chosen, scheduler->without_ids, {scheduler->source}, scheduler->explanation};
    if (verdict.grant == Grant::kDenied) verdict.chosen.clear();
  }
  if (verdict.chosen.empty() && !verdict.problem.exists() && !verdict.sources.empty() &&
      !keep_if(all, computes).empty()) {
    verdict.problem = {fmt::format("every GPU is hidden by {}", fmt::join(verdict.sources, " and ")),
                       scheduler ? "Ask the scheduler for a GPU, and do not set the variable in the job script"
                                 : "Unset the variable, or list GPUs in it by index or UUID"};
  }
  return verdict;
}

}  // namespace

bool matches_uuid(const Device& device, std::string_view text) {
  constexpr std::size_t kPrefix = 4;  // "GPU-" or "MIG-"
  const std::string wanted = lower_case(text);
  if (device.is_slice() && wanted == lower_case("MIG-" + device.parent + "/" + device.instance)) return true;
  return wanted.size() > kPrefix && lower_case(device.uuid).starts_with(wanted);
}

void apply_grant(Backend& backend) {
  Devices all;
  for (Device& device : backend.devices) all.push_back(&device);
  const Verdict verdict = read_grant(backend.name, all);
  backend.grant = fmt::format("{}", fmt::join(verdict.sources, "; "));
  // A cgroup may hide all the cards of a job that has none, so that is worth saying even if none is in sight.
  const bool is_news = !all.empty() || (backend.name == "cuda" && verdict.grant == Grant::kDenied);
  if (verdict.problem.exists() && is_news) backend.problems.insert(backend.problems.begin(), verdict.problem);

  std::vector<Device> ordered;
  for (Device* device : verdict.chosen) {
    device->grant = verdict.grant;
    device->id = fmt::format("{}:{}", backend.name, ordered.size());
    ordered.push_back(*device);
  }
  for (Device* device : keep_if(all, [&](const Device& other) { return !holds(verdict.chosen, other); })) {
    device->grant = Grant::kDenied;
    device->id = device->uuid;
    ordered.push_back(*device);
  }
  backend.devices = std::move(ordered);
}

}  // namespace harrier
