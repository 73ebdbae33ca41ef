#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace harrier::cpu {

/// Cache-line-aligned buffers in graded sizes. A node's vector grows and shrinks with its number of site
/// classes; the buffer freed last is handed out first, so a run of rejected proposals stays in cache.
class BufferPool {
 public:
  struct Buffer {
    std::byte* bytes = nullptr;
    int grade = 0;
  };

  /// The size of the buffer that take() gives.
  static std::size_t size_for(std::size_t bytes);

  Buffer take(std::size_t bytes);
  /// Leaves the buffer empty, and does nothing if it is.
  void give_back(Buffer& buffer) {
    if (buffer.bytes != nullptr) free_[buffer.grade].push_back(std::exchange(buffer.bytes, nullptr));
  }

 private:
  std::byte* carve(std::size_t bytes);

  std::vector<std::vector<std::byte*>> free_;
  std::vector<std::unique_ptr<std::byte, decltype(&std::free)>> chunks_;
  std::byte* unused_ = nullptr;
  std::size_t unused_bytes_ = 0;
};

}  // namespace harrier::cpu
