#include "app/beast_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "app/console.h"
#include "core/error.h"
#include "core/text.h"

namespace harrier {
namespace {

struct Flag {
  std::string_view names;  ///< In lower case, with the short one last.
  bool takes_value;
  std::string_view native;  ///< Harrier's spelling, if it has one.
};

constexpr std::array kFlags = std::to_array<Flag>({
    {"seed s", true, "--seed"},
    {"prefix p", true, "--prefix"},
    {"overwrite ow", false, "--overwrite"},
    {"load_state", true, "--load-state"},
    {"version v", false, "--version"},
    {"help h", false, "--help"},
    {"working wd", false, ""},
    {"threads nt", true, ""},
    {"adaptation_off", false, ""},
    {"adaptation_target", true, ""},
    {"beagle_info bi", false, ""},
    {"beagle_order bo", true, ""},
    {"beagle_instances", true, ""},
    {"beagle_threads bt", true, ""},
    {"beagle_threading_off", false, ""},
    {"beagle_cpu bc", false, ""},
    {"beagle_sse", false, ""},
    {"beagle_gpu bg", false, ""},
    {"beagle_cuda", false, ""},
});

// Harrier always does what these ask.
constexpr std::string_view kImplied =
    "beagle b beagle_auto ba beagle_double beagle_tensor_core show_operators op "
    "citations_off ignore_versions i fail_threads ft force_resume "
    "full_checkpoint_precision";
constexpr std::string_view kMeaningless =
    "verbose vb warnings strict sx java beagle_opencl beagle_sse_off "
    "beagle_single beagle_basta_threading_off beagle_async beagle_low_memory "
    "beagle_delay_scaling_off window w options o";
constexpr std::string_view kMeaninglessWithValue =
    "errors e tests threshold pattern_compression pc ambiguous_threshold at beagle_multipartition bm "
    "beagle_threading beagle_thread_count beagle_basta_threads beagle_extra_buffer_count beagle_scaling bs "
    "beagle_rescale checkpoint_seed citations_file particles plugins_dir";

bool lists(std::string_view names, std::string_view name) {
  const std::vector<std::string_view> words = split(names);
  return std::count(words.begin(), words.end(), name) > 0;
}

/// The flags that act together, by their long names.
class Settings {
 public:
  void set(std::string_view name, const std::string& value) { values_[std::string(name)] = value; }
  bool has(const std::string& name) const { return values_.contains(name); }

  void apply(Options& options) const {
    options.work_beside_analysis = has("working");
    options.adapts = !has("adaptation_off");
    if (has("adaptation_target")) {
      options.target_acceptance = parse_number(values_.at("adaptation_target")).value_or(0);
      if (options.target_acceptance <= 0 || options.target_acceptance >= 1) {
        throw InputError("-adaptation_target must lie between 0 and 1");
      }
    }
    // BEAST takes these as preferences, of which the GPU's wins.
    if (has("beagle_cpu") || has("beagle_sse")) options.device = "cpu";
    if (has("beagle_gpu")) options.device = "gpu";
    if (has("beagle_cuda")) options.device = "cuda";
    if (has("beagle_order")) options.beagle_order = values_.at("beagle_order");
    options.beagle_instances = std::max(1, count("beagle_instances"));
    // BEAST's threads and BEAGLE's are separate pools. Each means "automatic" by -1, and "none" by 0.
    const int per_instance = has("beagle_threading_off") ? 1 : count("beagle_threads");
    if (count("threads") >= 0 || count("beagle_threads") >= 0) {
      options.threads = std::max({1, count("threads"), per_instance * (has("threads") ? 1 : options.beagle_instances)});
    }
  }

 private:
  /// -1 if it is absent.
  int count(const std::string& name) const {
    if (!has(name)) return -1;
    const std::int64_t value = parse_integer(values_.at(name)).value_or(-2);
    if (value < -1 || value > 1 << 14) {
      throw InputError(fmt::format("-{}: {} is not a possible count", name, in_quotes(values_.at(name))));
    }
    return static_cast<int>(value);
  }

  std::map<std::string, std::string> values_;
};

}  // namespace

std::vector<std::string> translate_beast_flags(const std::vector<std::string>& arguments, Options& options) {
  std::vector<std::string> native;
  Settings settings;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    const std::string& spelling = *argument;
    const bool is_flag = spelling.starts_with('-') && spelling != "--threads";
    const std::string name = is_flag ? lower_case(spelling.substr(spelling.starts_with("--") ? 2 : 1)) : "";
    const auto take_value = [&] {
      if (++argument == arguments.end()) throw InputError(spelling + " needs a value after it");
      return *argument;
    };
    const auto* flag = std::find_if(kFlags.begin(), kFlags.end(), [&](const Flag& f) { return lists(f.names, name); });
    if (flag != kFlags.end() && flag->native.empty()) {
      settings.set(split(flag->names)[0], flag->takes_value ? take_value() : "");
    } else if (flag != kFlags.end()) {
      native.emplace_back(flag->native);
      if (flag->takes_value) native.push_back(take_value());
    } else if (lists(kMeaningless, name) || lists(kMeaninglessWithValue, name)) {
      if (lists(kMeaninglessWithValue, name)) take_value();
      print_notice(spelling + (name == "beagle_single" ? " is ignored: Harrier computes in double precision"
                                                       : " has no meaning in Harrier, and is ignored"));
    } else if (!lists(kImplied, name)) {
      native.push_back(spelling);
    }
  }
  settings.apply(options);
  if (settings.has("beagle_info")) return {"devices"};
  if (std::count(native.begin(), native.end(), "--version") > 0) return {"--version"};
  if (!native.empty() && !lists("run check evaluate compare devices --help", native[0]))
    native.insert(native.begin(), "run");
  return native;
}

}  // namespace harrier
