#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace harrier {

std::optional<std::string> environment(const char* name);

/// A path under /sys, /proc, /dev or /etc. HARRIER_SYSTEM_ROOT, if set, goes before it.
std::filesystem::path system_path(const std::filesystem::path& absolute);

/// A small file's text without the space around it; empty if it cannot be read.
std::string read_setting(const std::filesystem::path& path);

std::string host_name();

}  // namespace harrier
