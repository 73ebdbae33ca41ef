#pragma once

#include "app/options.h"

namespace harrier {

// One file each. They report failure by throwing the errors of core/error.h.
void run_command(const Options& options);
void check_command(const Options& options);
void evaluate_command(const Options& options);
void compare_command(const Options& options);
void devices_command(const Options& options);

}  // namespace harrier
