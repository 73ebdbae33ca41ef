#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/harness.h"

namespace harrier::test {

/// A sandbox with its own installation of Harrier, on a made-up node. See stand_ins/node.h.
class GpuNode : public Sandbox {
 public:
  /// One A100 in seven slices, and another as one.
  static constexpr const char* kMigCards = "a100+1g.5gb+1g.5gb+1g.5gb+1g.5gb+1g.5gb+1g.5gb+1g.5gb a100+7g.40gb";

  GpuNode();

  void set_nvidia_cards(const std::string& cards) { cards_ = cards; }
  /// Card k has the UUID GPU-000000000000000(k + 1).
  void add_amd_cards(int count, int gfx_version = 90006) const;
  /// Beside the working directory are bin, lib/harrier, driver, and the node's own files under root.
  std::filesystem::path beside(const std::string& name) const { return path("../" + name); }
  void write_system_file(const std::string& name, const std::string& text) const;

  /// Runs the program with no variables but these, given as NAME=VALUE words.
  Result harrier(const std::string& variables, const std::string& arguments) const;
  nlohmann::json listing(const std::string& variables = "") const;
  /// The start of the UUID of each granted GPU, in order, such as "GPU-10" or "MIG-03".
  std::vector<std::string> granted(const std::string& variables) const;
  /// The same for each GPU that has had an engine since the last call.
  std::vector<std::string> used() const;

 private:
  std::string cards_;
};

}  // namespace harrier::test
