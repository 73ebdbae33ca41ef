#pragma once

#include <string>

namespace harrier {

/// The contents of a file, plain or gzipped. Throws InputError.
std::string read_file(const std::string& path);

}  // namespace harrier
