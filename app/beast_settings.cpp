#include "app/beast_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "io/limits.h"

namespace harrier {

std::int64_t BeastSettings::count(const std::string& name, std::int64_t least, std::int64_t most) const {
  if (!has(name)) return -1;
  const std::optional<std::int64_t> value = parse_integer(text(name));
  if (value && *value >= least && *value <= most) return *value;
  throw InputError(
      fmt::format("-{}: {} is not a whole number from {} to {}", name, in_quotes(text(name)), least, most));
}

void BeastSettings::apply(Options& options) const {
  options.work_beside_analysis = has("working");
  options.chain_for_each_rank = has("mpi");
  options.adapts = !has("adaptation_off");
  if (has("adaptation_target")) {
    options.target_acceptance = parse_number(text("adaptation_target")).value_or(0);
    if (options.target_acceptance <= 0 || options.target_acceptance >= 1) {
      throw InputError("-adaptation_target must lie between 0 and 1");
    }
  }
  apply_devices(options);
  apply_saving(options);
  apply_heating(options.tempering);
}

void BeastSettings::apply_devices(Options& options) const {
  // BEAST takes these as preferences, of which the GPU's wins.
  if (has("beagle_cpu") || has("beagle_sse")) options.device = "cpu";
  if (has("beagle_gpu")) options.device = "gpu";
  if (has("beagle_cuda")) options.device = "cuda";
  options.beagle_order = text("beagle_order");

  // BEAST's threads and BEAGLE's are separate pools. Each means "automatic" by -1, and "none" by 0.
  const auto threads = [&](const char* name) { return static_cast<int>(count(name, -1, 1 << 14)); };
  options.beagle_instances = std::max(1, threads("beagle_instances"));
  if (threads("threads") < 0 && threads("beagle_threads") < 0) return;
  const int per_instance = has("beagle_threading_off") ? 1 : threads("beagle_threads");
  options.threads = std::max({1, threads("threads"), per_instance * (has("threads") ? 1 : options.beagle_instances)});
}

void BeastSettings::apply_saving(Options& options) const {
  if (!has("save_every") && !has("save_at") && !has("save_state") && !has("save_stem")) return;
  SavePolicy& saves = options.saves.emplace();
  saves.every = std::max<std::int64_t>(0, count("save_every", 1, limits::kStates));
  if (has("save_at")) saves.at = count("save_at", 1, limits::kStates);
  saves.numbered = !has("save_state");
  // Without a name, a checkpoint at one state would soon be replaced by the next.
  const std::string stem = has("save_stem") ? text("save_stem") : has("save_at") && saves.numbered ? "beast_state" : "";
  const std::string name = stem + (stem.empty() || saves.numbered ? "" : "_") + text("save_state");
  if (!name.empty()) saves.copy = {name, saves.numbered, saves.numbered ? "-save_stem" : "-save_state"};
}

void BeastSettings::apply_heating(Tempering& tempering) const {
  const std::int64_t chains = count("mc3_chains", 1, limits::kChains);
  const std::string listed = text("mc3_temperatures");
  if (has("mc3_delta") && !listed.empty()) throw InputError("give -mc3_delta or -mc3_temperatures, but not both");
  for (const std::string_view word : split(listed, ", ")) tempering.powers.push_back(parse_number(word).value_or(0));
  const double delta = has("mc3_delta") ? parse_number(text("mc3_delta")).value_or(kInfinity) : 1;
  for (int chain = 1; chain < chains && listed.empty(); ++chain) tempering.powers.push_back(1 / (1 + delta * chain));
  if (std::any_of(tempering.powers.begin(), tempering.powers.end(), [](double p) { return p <= 0 || p > 1; })) {
    throw InputError(
        "-mc3_delta must be a number of 0 or more, and -mc3_temperatures must list powers of the posterior "
        "above 0 and up to 1, such as 0.9,0.8");
  }
  if (chains > 0 ? chains != size_of(tempering.powers) : size_of(tempering.powers) > limits::kChains) {
    throw InputError("-mc3_temperatures must have a value for each of -mc3_chains but the cold one");
  }
  if (chains < 0 && listed.empty() && (has("mc3_delta") || has("mc3_swap") || has("mc3_scheme"))) {
    throw InputError("heated chains need their number. Give -mc3_chains");
  }
  if (has("mc3_swap")) tempering.interval = count("mc3_swap", 1, limits::kStates);
  if (!has("mc3_scheme")) return;
  const auto* scheme = std::find(kSwapSchemeNames.begin(), kSwapSchemeNames.end(), lower_case(text("mc3_scheme")));
  if (scheme == kSwapSchemeNames.end()) {
    throw InputError(fmt::format("-mc3_scheme must be one of {}", fmt::join(kSwapSchemeNames, ", ")));
  }
  tempering.scheme = static_cast<Tempering::Scheme>(scheme - kSwapSchemeNames.begin());
}

}  // namespace harrier
