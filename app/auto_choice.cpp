#include "app/auto_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/console.h"
#include "app/trial.h"
#include "core/text.h"
#include "likelihood/devices/selection.h"

namespace harrier {
namespace {

constexpr double kTrialSeconds = 0.3;
/// Timings this short differ by a few per cent from one to the next, and a tie should go to the fewer resources.
constexpr double kMargin = 1.03;

enum class Showing { kFailed, kSlower, kLeads };

/// Times placements one after another, and keeps the fastest.
class Contest {
 public:
  Contest(Session& session, const Placement& fixed) : session_(session), fixed_(fixed) {}

  Placement filled(const Assignment& assignment) const {
    Placement placement = fixed_;
    for (Assignment& each : placement) {
      if (each.devices.empty()) each = assignment;
    }
    return placement;
  }

  /// To take the lead it must be `margin` times as fast as the leader.
  Showing enter(const std::string& label, const Placement& placement, double margin) {
    Trial trial = run_trial(session_, placement, kTrialSeconds);
    if (!trial.worked()) {
      choice_.reasons.push_back(fmt::format("  {}: passed over: {}", label, one_line(trial.failure)));
      return Showing::kFailed;
    }
    choice_.reasons.push_back(fmt::format("  {}: {:.0f} states/s", label, trial.states_per_second()));
    if (best_ && speed_ratio(trial, *best_) < margin) return Showing::kSlower;
    best_ = std::move(trial);
    choice_.placement = placement;
    return Showing::kLeads;
  }
  Showing enter(const Assignment& assignment, double margin) {
    return enter(assignment.text(), filled(assignment), margin);
  }

  const std::optional<Trial>& best() const { return best_; }
  Choice& choice() { return choice_; }

 private:
  Session& session_;
  const Placement& fixed_;
  std::optional<Trial> best_;
  Choice choice_{{}, {"Timed for --device auto:"}};
};

/// Tries more threads than the guess, and failing that fewer, for as long as it helps.
void vary_threads(Contest& contest, const Device& cpu, int guess, int limit) {
  int threads = guess;
  while (threads < limit && contest.enter({{cpu}, std::min(2 * threads, limit)}, kMargin) == Showing::kLeads)
    threads *= 2;
  if (threads != guess) return;
  while (threads > 1 && contest.enter({{cpu}, threads / 2}, 1 / kMargin) == Showing::kLeads) threads /= 2;
}

/// A launch, or waking a team of threads, can cost more than a likelihood of a few patterns does.
void set_light_likelihoods_apart(Contest& contest, const Workload& workload, const Placement& fixed,
                                 const Device& cpu) {
  constexpr int kFewPatterns = 64;
  Placement placement = contest.choice().placement;
  int moved = 0;
  for (int index = 0; index < size_of(placement); ++index) {
    const Assignment alone{{cpu}, 1};
    const bool is_light = std::all_of(workload[index].begin(), workload[index].end(),
                                      [](const PartitionData& data) { return data.pattern_count <= kFewPatterns; });
    if (!is_light || !fixed[index].devices.empty() || placement[index].text() == alone.text()) continue;
    placement[index] = alone;
    ++moved;
  }
  if (moved > 0 && moved < size_of(placement)) contest.enter("with the light likelihoods on one thread", placement, 1);
}

}  // namespace

std::vector<Device> granted_gpus(Inventory& inventory) {
  std::vector<Device> gpus = inventory.devices();
  std::erase_if(gpus, [](const Device& d) { return !d.is_gpu() || !d.is_usable() || d.grant != Grant::kGranted; });
  sort_by_preference(gpus);
  return gpus;
}

Choice choose_automatically(Session& session, const Placement& fixed, Inventory& inventory, int thread_limit,
                            std::int64_t states) {
  constexpr std::int64_t kFewStates = 1000;
  const Device& cpu = inventory.cpu();
  const Assignment guess = place_all(session, {cpu}, thread_limit)[0];
  Contest contest(session, fixed);
  if (states <= kFewStates) return {contest.filled(guess), {"--device auto takes the CPU for so short a run"}};

  const std::vector<Device> gpus = granted_gpus(inventory);
  std::vector<std::string>& reasons = contest.choice().reasons;
  if (gpus.empty() && thread_limit == 1) {
    reasons.clear();
  } else {
    contest.enter(guess, 1);
  }
  std::set<std::string> proven;  // One working card speaks for those of its model.
  for (const Device& gpu : gpus) {
    if (!proven.contains(gpu.name) && contest.enter({{gpu}}, 1) != Showing::kFailed) proven.insert(gpu.name);
  }
  if (contest.best()) {
    const std::vector<Device> leaders = devices_of(contest.choice().placement);
    if (std::any_of(leaders.begin(), leaders.end(), [](const Device& d) { return !d.is_gpu(); }))
      vary_threads(contest, cpu, guess.threads, thread_limit);
    set_light_likelihoods_apart(contest, session.workload(), fixed, cpu);
  } else {
    contest.choice().placement = contest.filled(guess);
  }
  if (gpus.empty()) {
    const std::string why = "--device auto found no GPU that it may use:" + inventory.obstacles();
    for (const std::string_view line : split(why, "\n")) reasons.emplace_back(line);
  }
  return contest.choice();
}

void warn_if_the_cpu_is_faster(Session& session, const Placement& placement, const Device& cpu, int thread_limit,
                               std::int64_t states) {
  constexpr std::int64_t kLongRun = 5'000'000;
  const std::vector<Device> devices = devices_of(placement);
  const auto is_gpu = [](const Device& device) { return device.is_gpu(); };
  if (states < kLongRun || std::none_of(devices.begin(), devices.end(), is_gpu)) return;
  const Placement on_cpu = place_all(session, {cpu}, thread_limit);
  const Trial asked = run_trial(session, placement, kTrialSeconds);
  const Trial other = run_trial(session, on_cpu, kTrialSeconds);
  if (!asked.worked() || !other.worked() || speed_ratio(other, asked) < 1.1) return;
  print_notice(fmt::format("{} runs this analysis {:.1f} times as fast as {}. --device auto would take it",
                           on_cpu[0].text(), speed_ratio(other, asked), placement[0].text()));
}

}  // namespace harrier
