#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "likelihood/gpu/runtime.h"

namespace harrier::gpu {

/// Hands out parts of one allocation. Without a base it only adds up the sizes, so the same code that lays out
/// the memory also plans it.
class Arena {
 public:
  explicit Arena(void* base = nullptr) : base_(static_cast<std::byte*>(base)) {}

  template <typename T>
  T* take(std::size_t count) {
    constexpr std::size_t kAlignment = 256;
    T* part = base_ == nullptr ? nullptr : reinterpret_cast<T*>(base_ + size_);
    size_ += (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    return part;
  }

  std::size_t size() const { return size_; }

 private:
  std::byte* base_;
  std::size_t size_ = 0;
};

using Allocation = std::unique_ptr<void, void (*)(void*)>;

inline Allocation allocate_on_device(std::size_t bytes) {
  void* memory = nullptr;
  check(HARRIER_GPU(Malloc)(&memory, std::max<std::size_t>(bytes, 1)));
  return {memory, [](void* allocated) { static_cast<void>(HARRIER_GPU(Free)(allocated)); }};
}

/// Pinned host memory that kernels can write.
inline Allocation allocate_on_host(std::size_t bytes) {
  void* memory = nullptr;
  check(allocate_mapped(&memory, std::max<std::size_t>(bytes, 1)));
  return {memory, [](void* allocated) { static_cast<void>(free_mapped(allocated)); }};
}

class OwnedStream {
 public:
  OwnedStream() { check(HARRIER_GPU(StreamCreateWithFlags)(&stream_, HARRIER_GPU(StreamNonBlocking))); }
  ~OwnedStream() { static_cast<void>(HARRIER_GPU(StreamDestroy)(stream_)); }
  OwnedStream(const OwnedStream&) = delete;
  OwnedStream& operator=(const OwnedStream&) = delete;

  Stream get() const { return stream_; }

 private:
  Stream stream_{};
};

/// Queues a copy to the device. `from` must stay unchanged until the stream has passed it.
template <typename T>
void upload(T* to, const T* from, std::size_t count, Stream stream) {
  if (count == 0) return;
  check(HARRIER_GPU(MemcpyAsync)(to, from, count * sizeof(T), HARRIER_GPU(MemcpyHostToDevice), stream));
}

}  // namespace harrier::gpu
