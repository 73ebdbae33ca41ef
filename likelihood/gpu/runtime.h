#pragma once

// The one place that knows whether the GPU source is being built for CUDA, for HIP, or for the host (which is
// how a machine without a GPU tests it). The source stays within C++17 and CUDA 11.4.
//
// Kernels are written as phases: each_thread(f) calls f(thread) for all the threads of a block, then waits for
// them. They use no warp-level operation, so they do not depend on the warp size.

#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#if defined(HARRIER_HIP)
#include <hip/hip_runtime.h>
#define HARRIER_GPU(name) hip##name
#elif defined(__CUDACC__)
#include <cuda_runtime.h>
#define HARRIER_GPU(name) cuda##name
#else
#include "likelihood/gpu/host_runtime.h"
#define HARRIER_GPU(name) host::name
#define HARRIER_GPU_ON_HOST
#endif

#ifdef HARRIER_GPU_ON_HOST
#define HARRIER_KERNEL(max_threads) static void
#define HARRIER_DEVICE inline
#define HARRIER_SHARED static thread_local
#define HARRIER_UNROLL
#else
#define HARRIER_KERNEL(max_threads) static __global__ void __launch_bounds__(max_threads)
#define HARRIER_DEVICE __device__ __forceinline__
#define HARRIER_SHARED __shared__
#define HARRIER_UNROLL _Pragma("unroll")
#endif

// The HIP module takes the portable paths even where a test builds it for an NVIDIA card.
#if defined(__CUDA_ARCH__) && !defined(HARRIER_HIP)
#define HARRIER_NVIDIA_ARCH __CUDA_ARCH__
#else
#define HARRIER_NVIDIA_ARCH 0
#endif

// Lets a kernel point into its arguments without each thread copying them.
#if HARRIER_NVIDIA_ARCH >= 700 && CUDART_VERSION >= 11070
#define HARRIER_IN_PLACE __grid_constant__
#else
#define HARRIER_IN_PLACE
#endif

namespace harrier::gpu {

inline constexpr int kMaxBlockThreads = 256;

/// The type of the likelihood vectors. Sums over categories and patterns are in double precision either way.
#ifdef HARRIER_SINGLE
using Real = float;
#else
using Real = double;
#endif

struct Grid {
  int x = 1;
  int y = 1;
  int z = 1;
};

#if defined(HARRIER_HIP)
inline constexpr int kToolkitVersion = 1000 * HIP_VERSION_MAJOR + 10 * HIP_VERSION_MINOR;
inline auto allocate_mapped(void** memory, std::size_t bytes) {
  return hipHostMalloc(memory, bytes, hipHostMallocMapped | hipHostMallocCoherent);
}
inline auto free_mapped(void* memory) { return hipHostFree(memory); }
#elif defined(__CUDACC__)
inline constexpr int kToolkitVersion = CUDART_VERSION;
inline auto allocate_mapped(void** memory, std::size_t bytes) {
  return cudaHostAlloc(memory, bytes, cudaHostAllocMapped);
}
inline auto free_mapped(void* memory) { return cudaFreeHost(memory); }
#else
inline constexpr int kToolkitVersion = 0;
inline auto allocate_mapped(void** memory, std::size_t bytes) { return host::Malloc(memory, bytes); }
inline auto free_mapped(void* memory) { return host::Free(memory); }
#endif

using Stream = HARRIER_GPU(Stream_t);

/// CUDA and HIP number these errors alike.
inline const char* remedy_for(int error) {
  if (error == 46) return ". Another process holds the card in exclusive mode; wait for it, or choose another card";
  if (error == 209) return ". Build Harrier for this card's architecture; see docs/building.md";
  if (error == 35 || error == 222) return ". Update the driver, or build Harrier with a toolkit no newer than it";
  return "";
}

inline void check(HARRIER_GPU(Error_t) status) {
  if (status == HARRIER_GPU(Success)) return;
  const int code = static_cast<int>(status);
  throw std::runtime_error(std::string(HARRIER_GPU(GetErrorString)(status)) + " (error " + std::to_string(code) + ")" +
                           remedy_for(code));
}

#ifdef HARRIER_GPU_ON_HOST

inline thread_local Grid current_block;
inline thread_local int current_block_threads;
inline thread_local std::vector<Real> launch_memory;

/// The shared memory whose size the launch gave.
inline Real* sized_shared_memory() { return launch_memory.data(); }
inline Grid block_index() { return current_block; }
inline int block_threads() { return current_block_threads; }

/// Runs whole warps of HARRIER_HOST_LANES threads, last first, so that a kernel which counts on their order or
/// their width goes wrong.
template <typename Phase>
void each_thread(const Phase& phase) {
  constexpr int kLanes = HARRIER_HOST_LANES;
  for (int first = (block_threads() - 1) / kLanes * kLanes; first >= 0; first -= kLanes) {
    for (int thread = first; thread < first + kLanes && thread < block_threads(); ++thread) phase(thread);
  }
}

/// What a thread keeps in registers from one phase to the next.
template <typename T>
using PerThread = std::array<T, kMaxBlockThreads>;

template <typename Arguments>
void launch(void (*kernel)(Arguments), Grid grid, int threads, Stream /*stream*/, const Arguments& arguments,
            std::size_t shared_bytes = 0) {
  // NaN, so that a read of unwritten memory shows.
  launch_memory.assign(shared_bytes / sizeof(Real), std::numeric_limits<Real>::quiet_NaN());
  launch_memory.shrink_to_fit();
  if (threads < 1 || threads > kMaxBlockThreads) check(host::ErrorInvalidConfiguration);
  current_block_threads = threads;
  for (int block = 0; block < grid.x * grid.y * grid.z; ++block) {
    current_block = {block % grid.x, block / grid.x % grid.y, block / grid.x / grid.y};
    kernel(arguments);
  }
}

#else

HARRIER_DEVICE Grid block_index() {
  return {static_cast<int>(blockIdx.x), static_cast<int>(blockIdx.y), static_cast<int>(blockIdx.z)};
}
HARRIER_DEVICE Real* sized_shared_memory() {
  extern __shared__ Real memory[];
  return memory;
}
HARRIER_DEVICE int block_threads() { return static_cast<int>(blockDim.x); }

template <typename Phase>
HARRIER_DEVICE void each_thread(const Phase& phase) {
  phase(static_cast<int>(threadIdx.x));
  __syncthreads();
}

template <typename T>
struct PerThread {
  T value;
  HARRIER_DEVICE T& operator[](int /*thread*/) { return value; }
};

template <typename Arguments>
void launch(void (*kernel)(Arguments), Grid grid, int threads, Stream stream, const Arguments& arguments,
            std::size_t shared_bytes = 0) {
  void* pointer = const_cast<Arguments*>(&arguments);
  check(HARRIER_GPU(LaunchKernel)(reinterpret_cast<const void*>(kernel), dim3(grid.x, grid.y, grid.z), dim3(threads),
                                  &pointer, shared_bytes, stream));
}

#endif

}  // namespace harrier::gpu
