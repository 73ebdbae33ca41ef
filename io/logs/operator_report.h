#pragma once

#include <string>

#include "mcmc/schedule.h"

namespace harrier {

/// Each operator's weight, tuning, count, time and acceptance, in BEAST's layout: padded columns, or
/// comma-separated ones.
std::string format_operator_report(const Schedule& schedule, bool comma_separated);

}  // namespace harrier
