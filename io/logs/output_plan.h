#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/logs/log_spec.h"

namespace harrier {

struct OutputOptions {
  std::string directory;       ///< If set, every output goes here under its base name.
  std::filesystem::path base;  ///< Otherwise relative paths start here.
  std::string prefix;
  std::string tag;  ///< A replicate's, which goes before each name's extension.
  bool overwrite = false;
};

/// Decides where outputs go, and checks them all before any is touched.
class OutputPlan {
 public:
  /// No output may replace one of the `inputs`.
  OutputPlan(OutputOptions options, const std::vector<std::string>& inputs);

  /// No output that is claimed from now on may replace this input either.
  void protect(const std::string& input);

  std::filesystem::path locate(const Destination& destination) const;

  /// The destination's path. Throws InputError if it cannot be written, may not be replaced, is taken, or (unless
  /// this process holds its lock) is being written.
  std::filesystem::path claim(const Destination& destination, bool may_be_locked = true);

  /// Makes the output directory. Call once everything has been checked.
  void prepare() const;

 private:
  void check_directory(const std::filesystem::path& path, const Destination& destination) const;

  OutputOptions options_;
  std::map<std::filesystem::path, std::string> claimed_;  ///< To what each is for.
};

}  // namespace harrier
