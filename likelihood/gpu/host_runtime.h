#pragma once

// The runtime calls that the GPU source uses, carried out on the host under the runtimes' own names.

#include <array>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming)
namespace harrier::gpu::host {

enum Error_t { Success, ErrorMemoryAllocation, ErrorInvalidConfiguration, ErrorNotReady };
enum { StreamNonBlocking, MemcpyHostToDevice };
using Stream_t = void*;

inline const char* GetErrorString(Error_t status) {
  return status == ErrorMemoryAllocation ? "out of memory" : "invalid configuration";
}

inline Error_t GetDeviceCount(int* count) {
  *count = 1;
  return Success;
}

inline Error_t MemGetInfo(std::size_t* available, std::size_t* total) {
  *available = *total = std::size_t{8} << 30U;
  return Success;
}

inline Error_t Malloc(void** memory, std::size_t bytes) {
  *memory = std::malloc(bytes);
  if (*memory == nullptr) return ErrorMemoryAllocation;
  std::memset(*memory, 0xff, bytes);  // NaN, so that a read of unwritten memory shows.
  return Success;
}

inline Error_t Free(void* memory) {
  std::free(memory);
  return Success;
}

inline Error_t HostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
  *device = host;
  return Success;
}

inline Error_t MemcpyAsync(void* to, const void* from, std::size_t bytes, int /*kind*/, Stream_t /*stream*/) {
  std::memcpy(to, from, bytes);
  return Success;
}

inline Error_t MemsetAsync(void* memory, int byte, std::size_t bytes, Stream_t /*stream*/) {
  std::memset(memory, byte, bytes);
  return Success;
}

inline Error_t SetDevice(int /*device*/) { return Success; }
inline Error_t StreamCreateWithFlags(Stream_t* /*stream*/, unsigned /*flags*/) { return Success; }
inline Error_t StreamDestroy(Stream_t /*stream*/) { return Success; }
inline Error_t StreamQuery(Stream_t /*stream*/) { return Success; }
inline Error_t StreamSynchronize(Stream_t /*stream*/) { return Success; }

}  // namespace harrier::gpu::host
// NOLINTEND(readability-identifier-naming)
