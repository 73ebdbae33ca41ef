#include "likelihood/devices/system.h"

#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/text.h"

namespace harrier {

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::filesystem::path system_path(const std::filesystem::path& absolute) {
  return environment("HARRIER_SYSTEM_ROOT").value_or("") + absolute.string();
}

std::string read_setting(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return std::string(trim(text.str()));
}

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

}  // namespace harrier
