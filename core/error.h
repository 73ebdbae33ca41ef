#pragma once

#include <stdexcept>

namespace harrier {

/// Bad input or usage, found before anything was written. The text gives the place and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The requested device cannot be used. Nothing was written.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A failure in the course of a run, such as a full disk or a GPU fault.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace harrier
