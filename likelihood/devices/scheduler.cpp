#include "likelihood/devices/scheduler.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "likelihood/devices/system.h"

namespace harrier {
namespace {

void add_once(std::vector<std::string>& ids, std::string_view id) {
  if (std::count(ids.begin(), ids.end(), id) == 0) ids.emplace_back(id);
}

std::string_view short_name(std::string_view host) { return host.substr(0, host.find('.')); }

/// Whether a line of a job's file of hosts is about this node. Schedulers may know it by another name, so a job
/// of one host needs no match.
bool is_here(std::string_view host, const std::set<std::string_view>& hosts) {
  return hosts.size() == 1 || short_name(host) == short_name(host_name());
}

SchedulerGrant slurm_grant() {
  SchedulerGrant grant{"Slurm",
                       {},
                       Grant::kDenied,
                       {"Slurm granted this job no GPU",
                        "Ask for one, as with --gres=gpu:1 or --gres=gpu:7g.40gb:1. The last number is the count, so "
                        "--gres=gpu:7g.40gb:0 asks for none"}};
  // Slurm sets the variables itself, relative to the job's cgroup. These node-wide ids matter only where it does not.
  if (environment("CUDA_VISIBLE_DEVICES") || environment("ROCR_VISIBLE_DEVICES")) return grant;
  for (const char* name : {"SLURM_STEP_GPUS", "SLURM_JOB_GPUS"}) {
    const std::optional<std::string> list = environment(name);
    if (!list) continue;
    for (const std::string_view id : split(*list, ",")) add_once(grant.ids, id);
    grant.source = fmt::format("{}={}", name, *list);
    break;
  }
  return grant;
}

/// The site's names for its GPUs, from NAME=INDEX or NAME=UUID entries.
std::map<std::string, std::string, std::less<>> site_names() {
  const std::string text =
      environment("HARRIER_GPU_NAMES").value_or(read_setting(system_path("/etc/harrier/gpu-names")));
  std::map<std::string, std::string, std::less<>> names;
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), "=, \t\r");
    for (std::size_t word = 0; word + 1 < words.size(); word += 2) names.emplace(words[word], words[word + 1]);
  }
  return names;
}

/// SGE_HGR_<complex> lists the granted ids of a resource map, which need not be one of GPUs.
SchedulerGrant grid_engine_grant() {
  SchedulerGrant grant{"",
                       {},
                       Grant::kUnassigned,
                       {"Grid Engine does not say which GPU, if any, is this job's",
                        "If the job asked for one, give --device gpu, which takes an idle one"}};
  const auto names = site_names();
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (!variable.starts_with("SGE_HGR_")) continue;
    const std::string complex = lower_case(variable.substr(0, variable.find('=')));
    const std::vector<std::string_view> ids = split(variable.substr(complex.size() + 1), ", ");
    const auto names_gpus = [&](const char* word) { return complex.find(word) != std::string::npos; };
    const auto is_gpu = [&](std::string_view id) {
      return names.contains(id) || lower_case(id).starts_with("gpu") || id.starts_with("MIG-");
    };
    if (!names_gpus("gpu") && !names_gpus("cuda") && !names_gpus("_mig") &&
        std::none_of(ids.begin(), ids.end(), is_gpu)) {
      continue;
    }
    for (const std::string_view id : ids) add_once(grant.ids, names.contains(id) ? names.find(id)->second : id);
    grant.source += (grant.source.empty() ? "" : "; ") + std::string(variable);
  }
  if (grant.source.empty()) grant.source = "Grid Engine";
  return grant;
}

/// From a line such as: cpu = '1' , gpudevice = '0' , network_address = 'node-1'
std::string_view oar_property(std::string_view line, std::string_view name) {
  for (const std::string_view pair : split(line, ",")) {
    const std::vector<std::string_view> words = split(pair, "=' ");
    if (words.size() == 2 && words[0] == name) return words[1];
  }
  return {};
}

SchedulerGrant oar_grant() {
  SchedulerGrant grant{"OAR", {}, Grant::kDenied, {"OAR granted this job no GPU", "Ask for one, as with -l /gpu=1"}};
  const std::string text = read_setting(environment("OAR_RESOURCE_PROPERTIES_FILE").value_or(""));
  std::set<std::string_view> hosts;
  for (const std::string_view line : split(text, "\n")) hosts.insert(oar_property(line, "network_address"));
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view id = oar_property(line, "gpudevice");
    if (!id.empty() && is_here(oar_property(line, "network_address"), hosts)) add_once(grant.ids, id);
  }
  std::sort(grant.ids.begin(), grant.ids.end());
  if (!grant.ids.empty()) grant.source = fmt::format("OAR's gpudevice {}", fmt::join(grant.ids, ","));
  if (text.find("gpudevice") == std::string::npos) {
    grant.without_ids = Grant::kUnassigned;
    grant.explanation = {"OAR's resources have no gpudevice property", "If the job has a GPU, give --device gpu"};
  }
  return grant;
}

/// OpenPBS's cgroup hook sets CUDA_VISIBLE_DEVICES. Torque writes lines of HOST-gpuN.
SchedulerGrant pbs_grant() {
  SchedulerGrant grant{"PBS",
                       {},
                       Grant::kUnassigned,
                       {"PBS does not say which GPU, if any, is this job's",
                        "If the job asked for one, give --device gpu, which takes an idle one"}};
  constexpr std::string_view kMark = "-gpu";
  const std::string text = read_setting(environment("PBS_GPUFILE").value_or(""));
  std::set<std::string_view> hosts;
  for (const std::string_view line : split(text)) hosts.insert(line.substr(0, line.rfind(kMark)));
  for (const std::string_view line : split(text)) {
    const std::size_t mark = line.rfind(kMark);
    if (mark == std::string_view::npos || !is_here(line.substr(0, mark), hosts)) continue;
    add_once(grant.ids, line.substr(mark + kMark.size()));
  }
  if (!grant.ids.empty()) grant.source = fmt::format("PBS_GPUFILE's {}", fmt::join(grant.ids, ","));
  return grant;
}

}  // namespace

std::optional<SchedulerGrant> scheduler_grant() {
  if (environment("SLURM_JOB_ID")) return slurm_grant();
  if (environment("OAR_JOB_ID") || environment("OAR_RESOURCE_PROPERTIES_FILE")) return oar_grant();
  if (environment("PBS_JOBID")) return pbs_grant();
  if (environment("LSB_JOBID")) {
    return SchedulerGrant{
        "LSF", {}, Grant::kDenied, {"LSF granted this job no GPU", "Ask for one, as with -gpu num=1"}};
  }
  const SchedulerGrant grid_engine = grid_engine_grant();
  if (!grid_engine.ids.empty() || (environment("JOB_ID") && environment("SGE_ROOT"))) return grid_engine;
  return std::nullopt;
}

int oar_cores() {
  const std::string text = read_setting(environment("OAR_NODEFILE").value_or(""));
  const std::vector<std::string_view> lines = split(text);
  const std::set<std::string_view> hosts(lines.begin(), lines.end());
  return static_cast<int>(
      std::count_if(lines.begin(), lines.end(), [&](std::string_view host) { return is_here(host, hosts); }));
}

}  // namespace harrier
