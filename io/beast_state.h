#pragma once

#include <cstdint>
#include <string>

#include "io/analysis.h"

namespace harrier {

struct LoadedState {
  std::int64_t state;
  double log_density;  ///< As BEAST had it.
};

/// Sets the analysis's parameters, trees and tuning from the text of a state file saved by BEAST. Throws InputError
/// if it is damaged or belongs to another analysis.
LoadedState load_beast_state(const std::string& text, const std::string& file, Analysis& analysis);

}  // namespace harrier
