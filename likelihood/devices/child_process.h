#pragma once

#include <chrono>
#include <functional>
#include <nlohmann/json.hpp>

namespace harrier {

/// How long a driver may take to answer. Without persistence mode, a node of eight cards needs many seconds.
inline constexpr std::chrono::seconds kDriverPatience{60};

/// Runs `work` in a forked copy of this process and returns its result. A GPU runtime may crash or hang, and reads
/// its variables only once, so it is tried out there. Throws DeviceError if the child throws, dies or overruns.
///
/// Neither a GPU runtime nor OpenMP survives a fork: call this before starting whichever the child will use.
nlohmann::json in_child(const std::function<nlohmann::json()>& work,
                        std::chrono::milliseconds patience = kDriverPatience);

}  // namespace harrier
