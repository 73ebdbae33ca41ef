#include "app/options.h"

#include <CLI/CLI.hpp>
#include <random>

#include "core/error.h"
#include "io/limits.h"
#include "io/text.h"

namespace harrier {
namespace {

/// CLI11 would read 010 as octal, and would not take 1e7.
template <typename Target>
void add_count(CLI::App& command, const std::string& name, Target& target, std::int64_t least, std::int64_t most,
               const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    const std::optional<std::int64_t> value = parse_integer(text);
    if (!value || *value < least || *value > most) {
      throw CLI::ValidationError(name, in_quotes(text) + " is not a whole number from " + std::to_string(least) +
                                           " to " + std::to_string(most));
    }
    target = static_cast<Target>(*value);
  };
  command.add_option_function<std::string>(name, store, help)->type_name("N");
}

void add_analysis_options(CLI::App& command, Options& options) {
  command.add_option("analysis", options.analysis_file, "A BEAST 1.x or X file, plain or gzipped")
      ->required()
      ->type_name("A.xml");
  command
      .add_option("--device", options.device,
                  "auto (the default), cpu, gpu, cuda:N, or a number from `harrier devices`")
      ->type_name("D");
  add_count(command, "--threads", options.threads, 1, 1 << 16, "Use at most N CPU threads");
  add_count(command, "--seed", options.seed, 0, limits::kStates - 1, "Random seed (default: drawn, and printed)");
  add_count(command, "--chain-length", options.chain_length, 0, limits::kStates,
            "States to run, in place of chainLength");
  add_count(command, "--log-every", options.log_every, 1, limits::kStates, "States between samples in every file log");
  command.add_option("--out-dir", options.output.directory, "Write every output here, under its base name")
      ->type_name("DIR");
  command.add_option("--prefix", options.output.prefix, "Put this before the name of every output")->type_name("P");
  command.add_flag("--overwrite", options.output.overwrite, "Replace existing logs");
  command.add_flag("--sample-prior", options.sample_prior, "Leave out the sequence likelihoods");
  const auto store_version = [&options](const std::string& text) {
    options.beast_version = parse_release(text);
    if (!options.beast_version)
      throw CLI::ValidationError("--beast-version", "expected a version such as 1.8.4, 1.10.4 or 10.5.0");
  };
  command
      .add_option_function<std::string>("--beast-version", store_version,
                                        "Reproduce this BEAST release's densities, defects included")
      ->type_name("V");
  command.add_option("--load-state", options.state_file, "Start from a state file saved by BEAST")->type_name("F");
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  Options options;
  options.seed = std::random_device()();
  for (int index = 1; index < argc; ++index) options.command_line += std::string(index > 1 ? " " : "") + argv[index];

  CLI::App app("Bayesian phylogenetics from BEAST XML, on CPUs and GPUs", "harrier");
  app.set_version_flag("--version", "Harrier " HARRIER_VERSION);
  app.require_subcommand(1);
  const auto add_command = [&](Command command, const std::string& name, const std::string& help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&options, command] { options.command = command; });
  };
  add_analysis_options(add_command(Command::kRun, "run", "Run an analysis and write the logs that it names"), options);
  add_analysis_options(
      add_command(Command::kCheck, "check", "Validate an analysis; print its patterns, priors and memory"), options);
  add_analysis_options(
      add_command(Command::kEvaluate, "evaluate", "Print the first file log's row for the start state"), options);
  add_command(Command::kDevices, "devices", "List devices, and say why any back end is unavailable")
      .add_flag("--json", options.json, "Print JSON");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    options.command = Command::kNone;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) +
                     "\nUsage: harrier run|check|evaluate A.xml [options], or harrier devices. "
                     "Add --help for the options");
  }
  return options;
}

}  // namespace harrier
