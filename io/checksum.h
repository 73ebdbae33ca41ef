#pragma once

#include <fmt/core.h>
#include <zlib.h>

#include <string>
#include <string_view>

namespace harrier {

/// The CRC-32 in hexadecimal, a hyphen, and the number of bytes.
inline std::string checksum(std::string_view bytes) {
  return fmt::format("{:08x}-{}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), bytes.size());
}

}  // namespace harrier
