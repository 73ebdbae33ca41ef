#pragma once

#include "likelihood/devices/device.h"

namespace harrier {

inline constexpr double kEngineTolerance = 1e-9;
inline constexpr double kSingleTolerance = 1e-5;

/// |a - b| over the larger size. It is 0 for equal infinities, and infinite for NaN or unequal ones.
double relative_difference(double first, double second);

/// Runs 4, 20 and 61 states on the device in a child process, and gives the largest relative difference from the
/// reference engine. Throws DeviceError if the device does not work at all.
double test_device(const Device& device);

}  // namespace harrier
