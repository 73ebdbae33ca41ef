#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace harrier {

/// Why something cannot be used, and what to do about it. Empty where all is well.
struct Problem {
  std::string cause{};
  std::string cure{};

  bool exists() const { return !cause.empty(); }
  std::string text() const { return cure.empty() ? cause : cause + ". " + cure; }
};

enum class Grant {
  kGranted,
  kUnassigned,  ///< The scheduler does not say which GPU is this job's. Taken on request, never by `auto`.
  kDenied,
};

/// The CPU, a GPU, or a MIG slice.
struct Device {
  std::string backend = "cpu";  ///< Or "cuda" or "hip".
  std::string id{};             ///< "cpu", or "cuda:N" for the Nth of the grant. Outside the grant, the UUID.
  std::string name{};
  std::string architecture{};  ///< Such as "AVX2", "sm_80" or "gfx906"; empty if unknown.
  std::string uuid{};
  int index = 0;       ///< Of the card on this node, as nvidia-smi numbers it.
  int processors = 0;  ///< The cores that this job may use, or multiprocessors; 0 if unknown.
  std::size_t memory_bytes = 0;
  std::size_t used_bytes = 0;
  int processes = 0;  ///< Those that compute on it now.

  bool accessible = true;  ///< False where a cgroup or file permissions keep this process out.
  bool divided = false;    ///< A card in MIG mode, of which only the slices compute.
  std::string profile{};   ///< Of a slice, such as "1g.5gb".
  std::string parent{};    ///< The UUID of a slice's card.
  std::string instance{};  ///< A slice's GPU and compute instance, as "1/0".

  bool single_precision = false;  ///< Whether this job wants its vectors so. Never for the CPU.
  Grant grant = Grant::kGranted;
  Problem problem{};

  bool is_gpu() const { return backend != "cpu"; }
  std::string module() const { return backend + (single_precision ? "_single" : ""); }
  bool is_slice() const { return !parent.empty(); }
  bool is_usable() const { return grant != Grant::kDenied && !problem.exists(); }
  std::size_t free_bytes() const { return memory_bytes - used_bytes; }
};

/// One vendor's GPUs, and whatever keeps this job from using any.
struct Backend {
  std::string name{};
  std::vector<Device> devices{};
  std::vector<Problem> problems{};
  std::string engine{};  ///< What the module was built with and for.
  std::string driver{};
  std::string grant{};  ///< Where the grant was read.

  /// Records a problem that affects all the devices.
  void disable(const Problem& problem) {
    problems.push_back(problem);
    for (Device& device : devices) {
      if (!device.problem.exists()) device.problem = problem;
    }
  }
};

}  // namespace harrier
