#pragma once

#include <string>
#include <vector>

namespace harrier {

/// What the MPI module does for the program, which itself links no MPI library. A failure ends all the ranks.
class Network {
 public:
  virtual ~Network() = default;

  virtual int rank() const = 0;
  /// Every rank's message, in order of rank.
  virtual std::vector<std::string> all_gather(const std::string& message) = 0;
};

}  // namespace harrier

/// Starts MPI. Deleting the result ends it.
extern "C" __attribute__((visibility("default"))) harrier::Network* harrier_start_network();
