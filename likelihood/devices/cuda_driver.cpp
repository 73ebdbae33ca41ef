#include "likelihood/devices/cuda_driver.h"

#include <fmt/format.h>

#include <array>
#include <span>

#include "core/error.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/devices/device_json.h"
#include "likelihood/devices/shared_library.h"

namespace harrier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CudaDriver, present, version, problem, devices)

namespace {

// The numbers are those of cuda.h.
enum CudaStatus { kStubLibrary = 34, kNoDevice = 100, kDriverMismatch = 803 };
enum CudaAttribute { kMultiprocessors = 16, kCapabilityMajor = 75, kCapabilityMinor = 76 };

Device describe_ordinal(const SharedLibrary& cuda, int ordinal) {
  int handle = 0;
  cuda.call("cuDeviceGet", &handle, ordinal);
  const auto attribute = [&](int which) {
    int value = 0;
    cuda.call("cuDeviceGetAttribute", &value, which, handle);
    return value;
  };
  std::array<char, 256> name{};
  cuda.call("cuDeviceGetName", name.data(), int{name.size()}, handle);
  std::size_t bytes = 0;
  cuda.call("cuDeviceTotalMem_v2", &bytes, handle);
  std::array<unsigned char, 16> uuid{};
  cuda.call("cuDeviceGetUuid", uuid.data(), handle);
  const auto hex = [&](int first, int count) {
    return fmt::format("{:02x}", fmt::join(std::span(uuid).subspan(first, count), ""));
  };
  return {.backend = "cuda",
          .name = name.data(),
          .architecture = fmt::format("sm_{}{}", attribute(kCapabilityMajor), attribute(kCapabilityMinor)),
          .uuid = fmt::format("GPU-{}-{}-{}-{}-{}", hex(0, 4), hex(4, 2), hex(6, 2), hex(8, 2), hex(10, 6)),
          .index = ordinal,
          .processors = attribute(kMultiprocessors),
          .memory_bytes = bytes};
}

CudaDriver query_driver() {
  unsetenv("CUDA_VISIBLE_DEVICES");
  setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 1);
  const SharedLibrary cuda("libcuda.so.1");
  if (!cuda.is_loaded()) return {};
  CudaDriver driver{.present = true};
  cuda.call("cuDriverGetVersion", &driver.version);
  int count = 0;
  const int status = cuda.call("cuInit", 0U);
  if (status == 0) {
    cuda.call("cuDeviceGetCount", &count);
  } else if (status == kStubLibrary) {
    driver.problem = {fmt::format("{} is the toolkit's stub, not a driver", cuda.path_of("cuInit")),
                      "Take its folder off LD_LIBRARY_PATH"};
  } else if (status == kDriverMismatch) {
    driver.problem = {fmt::format("{} does not match the running driver", cuda.path_of("cuInit")),
                      "Take its folder off LD_LIBRARY_PATH, or restart the node after a driver update"};
  } else if (status != kNoDevice) {
    throw DeviceError(fmt::format("cuInit gave error {}", status));
  }
  for (int ordinal = 0; ordinal < count; ++ordinal) driver.devices.push_back(describe_ordinal(cuda, ordinal));
  return driver;
}

}  // namespace

CudaDriver ask_cuda_driver() try { return in_child(query_driver).get<CudaDriver>(); } catch (const DeviceError& error) {
  return {.present = true,
          .problem = {fmt::format("the CUDA driver failed: {}", error.what()),
                      "See whether nvidia-smi works on this node, and tell the administrator"}};
}

}  // namespace harrier
