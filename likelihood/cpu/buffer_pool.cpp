#include "likelihood/cpu/buffer_pool.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>

#include "core/numbers.h"

namespace harrier::cpu {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

BufferPool::Buffer BufferPool::take(std::size_t bytes) {
  // Sizes are m 2^e cache lines with m in 5 .. 8, so at most a fifth of a large buffer is wasted.
  const std::size_t lines = std::max<std::size_t>((bytes + kCacheLine - 1) / kCacheLine, 8) - 1;
  const int shift = static_cast<int>(std::bit_width(lines)) - 3;
  const std::size_t multiple = (lines >> shift) + 1;
  const int grade = 4 * shift + static_cast<int>(multiple) - 5;
  if (grade >= size_of(free_)) free_.resize(grade + 1);
  if (free_[grade].empty()) return {carve((multiple << shift) * kCacheLine), grade};
  const Buffer buffer{free_[grade].back(), grade};
  free_[grade].pop_back();
  return buffer;
}

void BufferPool::give_back(Buffer buffer) {
  if (buffer.bytes != nullptr) free_[buffer.grade].push_back(buffer.bytes);
}

std::byte* BufferPool::carve(std::size_t bytes) {
  if (bytes > unused_bytes_) {
    const std::size_t chunk = (8 * bytes / kHugePage + 1) * kHugePage;
    unused_ = chunks_.emplace_back(static_cast<std::byte*>(std::aligned_alloc(kHugePage, chunk)), &std::free).get();
    unused_bytes_ = unused_ == nullptr ? 0 : chunk;
    if (unused_ == nullptr) throw std::bad_alloc();
    madvise(unused_, chunk, MADV_HUGEPAGE);
  }
  unused_bytes_ -= bytes;
  return (unused_ += bytes) - bytes;
}

}  // namespace harrier::cpu
