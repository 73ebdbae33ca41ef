#include "app/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <map>

#include "app/auto_choice.h"
#include "app/console.h"
#include "app/memory.h"
#include "core/error.h"
#include "core/text.h"
#include "likelihood/cpu/cpu_engine.h"
#include "likelihood/devices/selection.h"

namespace harrier {
namespace {

/// BEAST deals the numbers of -beagle_order out in turn, -beagle_instances of them to each likelihood.
std::string ordered_request(const Options& options, int likelihood) {
  const std::vector<std::string_view> order = split(options.beagle_order, ", ");
  std::vector<std::string_view> dealt;
  for (int instance = 0; instance < options.beagle_instances && !order.empty(); ++instance) {
    const std::string_view number = order[(likelihood * options.beagle_instances + instance) % order.size()];
    if (std::count(dealt.begin(), dealt.end(), number) == 0) dealt.push_back(number);
  }
  return fmt::format("{}", fmt::join(dealt, ","));
}

std::vector<std::string> requests_by_likelihood(const Session& session, const Options& options) {
  std::vector<std::string> names;
  std::vector<std::string> requests;
  for (const TreeLikelihood* likelihood : session.likelihoods()) {
    requests.push_back(options.beagle_order.empty() ? options.device : ordered_request(options, size_of(names)));
    names.push_back(likelihood->name());
  }
  for (const std::string& place : options.places) {
    const std::size_t equals = place.rfind('=');
    if (equals == std::string::npos || std::count(names.begin(), names.end(), place.substr(0, equals)) == 0) {
      throw InputError(fmt::format("--place {}: expected LIKELIHOOD=DEVICE, with one of: {}", in_quotes(place),
                                   one_line(fmt::format("{}", fmt::join(names, ", ")))));
    }
    for (int index = 0; index < size_of(names); ++index) {
      if (names[index] == place.substr(0, equals)) requests[index] = place.substr(equals + 1);
    }
  }
  return requests;
}

}  // namespace

int thread_limit(const Options& options, const Inventory& inventory) {
  return std::min(inventory.cpu().processors, options.threads > 0 ? options.threads : INT_MAX);
}

Placement place_all(const Session& session, const std::vector<Device>& devices, int limit) {
  std::vector<PartitionData> all;
  for (const std::vector<PartitionData>& partitions : session.workload()) {
    all.insert(all.end(), partitions.begin(), partitions.end());
  }
  return Placement(session.workload().size(), {devices, std::min(limit, useful_cpu_threads(all))});
}

Choice choose_placement(Session& session, const Options& options, Inventory& inventory, std::int64_t states) {
  std::map<std::string, std::vector<Device>> selected{{"auto", {}}};
  const auto select = [&](const std::string& request) {
    if (!selected.contains(request)) selected[request] = select_devices(request, inventory);
    return selected[request];
  };
  if (options.beagle_order.empty()) select(options.device);  // It must be met even if no likelihood is left for it.
  const std::vector<std::string> requests = requests_by_likelihood(session, options);
  const int limit = thread_limit(options, inventory);
  Choice choice{place_all(session, {}, limit)};
  for (int index = 0; index < size_of(choice.placement); ++index) {
    choice.placement[index].devices = select(requests[index]);
  }

  const bool is_open = std::any_of(choice.placement.begin(), choice.placement.end(),
                                   [](const Assignment& assignment) { return assignment.devices.empty(); });
  if (is_open) choice = choose_automatically(session, choice.placement, inventory, limit, states);
  require_memory(session, choice.placement);
  if (!is_open) warn_if_the_cpu_is_faster(session, choice.placement, inventory.cpu(), limit, states);
  for (const Device& device : devices_of(choice.placement)) {
    if (options.single_precision && !device.is_gpu()) print_notice("the CPU computes in double precision");
    if (device.grant == Grant::kDenied) print_notice(device.id + " is outside this job's grant, and is taken as named");
  }
  return choice;
}

std::vector<std::string> describe_placement(const Session& session, const Placement& placement) {
  std::vector<std::string> lines;
  for (const Device& device : devices_of(placement)) {
    lines.push_back(
        fmt::format("Device {}: {}{}", device.id, device.name, device.uuid.empty() ? "" : ", " + device.uuid));
    if (device.single_precision) lines.back() += ", in single precision";
  }
  if (placement.empty()) return {"Device cpu: no sequence likelihood is computed"};
  const auto is_like_first = [&](const Assignment& assignment) { return assignment.text() == placement[0].text(); };
  if (std::all_of(placement.begin(), placement.end(), is_like_first)) {
    lines.push_back("Every likelihood runs on " + placement[0].text());
    return lines;
  }
  for (int index = 0; index < size_of(placement); ++index) {
    lines.push_back(one_line(session.likelihoods()[index]->name()) + " runs on " + placement[index].text());
  }
  return lines;
}

}  // namespace harrier
