#pragma once

#include <map>
#include <string>
#include <string_view>

#include "app/options.h"

namespace harrier {

/// The BEAST flags that Harrier has no spelling of its own for, by their long names in lower case.
class BeastSettings {
 public:
  void set(std::string_view name, const std::string& value) { values_[std::string(name)] = value; }
  bool has(const std::string& name) const { return values_.contains(name); }

  /// Throws InputError for a bad value.
  void apply(Options& options) const;

 private:
  void apply_devices(Options& options) const;
  void apply_saving(Options& options) const;
  void apply_heating(Tempering& tempering) const;

  std::string text(const std::string& name) const { return has(name) ? values_.at(name) : ""; }
  /// -1 if it is absent.
  std::int64_t count(const std::string& name, std::int64_t least, std::int64_t most) const;

  std::map<std::string, std::string> values_;
};

}  // namespace harrier
