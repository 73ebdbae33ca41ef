#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "io/logs/log_spec.h"

namespace harrier {

/// The text of a log, in BEAST's layout.
class LogFormat {
 public:
  virtual ~LogFormat() = default;

  /// `comments` describe the run, a line each.
  virtual std::string header(std::span<const std::string> comments) const = 0;
  /// The model's current state.
  virtual std::string record(std::int64_t state) const = 0;
  virtual std::string footer() const { return ""; }
};

/// Tab-separated columns, padded if they go to the screen. The spec must outlive the format.
std::unique_ptr<LogFormat> make_trace_format(const LogSpec& spec);

/// One tree a line, as NEXUS or plain Newick. The spec must outlive the format.
std::unique_ptr<LogFormat> make_tree_format(const LogSpec& spec);

}  // namespace harrier
