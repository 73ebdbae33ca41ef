#include <csignal>
#include <cstdio>
#include <new>

#include "app/commands.h"
#include "core/error.h"

namespace {

enum ExitCode { kFinished = 0, kFailed = 1, kBadInput = 2, kNoDevice = 3 };

int fail(ExitCode code, const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "harrier: error: %s\n", message);
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  using harrier::Command;
  // A file-size limit should be a write error like a full disk, and not a silent death.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const harrier::Options options = harrier::parse_options(argc, argv);
    if (options.command == Command::kRun) harrier::run_command(options);
    if (options.command == Command::kCheck) harrier::check_command(options);
    if (options.command == Command::kEvaluate) harrier::evaluate_command(options);
    if (options.command == Command::kCompare) harrier::compare_command(options);
    if (options.command == Command::kDevices) harrier::devices_command(options);
    if (options.command != Command::kRun && std::fflush(stdout) != 0)
      return fail(kFailed, "the output cannot be written");
    return kFinished;
  } catch (const harrier::InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const harrier::DeviceError& error) {
    return fail(kNoDevice, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory. `harrier check` shows how much the analysis may need");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}
