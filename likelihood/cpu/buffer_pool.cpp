#include "likelihood/cpu/buffer_pool.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>

#include "core/numbers.h"

namespace harrier::cpu {
namespace {

constexpr int kGradesToBorrowFrom = 3;
constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

struct Grade {
  int number;
  std::size_t bytes;
};

/// Sizes are m 2^e cache lines with m in 5 .. 8, so at most a fifth of a large buffer is wasted.
Grade grade_for(std::size_t bytes) {
  const std::size_t lines = std::max<std::size_t>((bytes + kCacheLine - 1) / kCacheLine, 8) - 1;
  const int shift = static_cast<int>(std::bit_width(lines)) - 3;
  const std::size_t multiple = (lines >> shift) + 1;
  return {4 * shift + static_cast<int>(multiple) - 5, (multiple << shift) * kCacheLine};
}

}  // namespace

std::size_t BufferPool::size_for(std::size_t bytes) { return grade_for(bytes).bytes; }

BufferPool::Buffer BufferPool::take(std::size_t bytes) {
  const auto [grade, size] = grade_for(bytes);
  if (grade >= size_of(free_)) free_.resize(grade + 1);
  // Taking a larger one keeps the pool from growing as the tree wanders and the sizes in demand shift.
  for (int larger = grade; larger < std::min(grade + kGradesToBorrowFrom, size_of(free_)); ++larger) {
    if (free_[larger].empty()) continue;
    const Buffer buffer{free_[larger].back(), larger};
    free_[larger].pop_back();
    return buffer;
  }
  return {carve(size), grade};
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
