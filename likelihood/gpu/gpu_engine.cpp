#include "likelihood/gpu/gpu_engine.h"

#include <dlfcn.h>

#include <filesystem>
#include <string>

#include "core/error.h"
#include "core/numbers.h"

namespace harrier {
namespace {

class GpuEngine final : public Engine {
 public:
  GpuEngine(const GpuModule& module, int device, std::span<const PartitionData> partitions) : module_(module) {
    if (const char* failure = module.create_engine(device, partitions.data(), size_of(partitions), &engine_)) {
      throw DeviceError(std::string("the GPU cannot be used: ") + failure);
    }
  }
  ~GpuEngine() override { module_.destroy_engine(engine_); }
  GpuEngine(const GpuEngine&) = delete;
  GpuEngine& operator=(const GpuEngine&) = delete;

  void evaluate(std::span<const Task> tasks, std::span<double> log_likelihoods) override {
    if (const char* failure = module_.evaluate(engine_, tasks.data(), size_of(tasks), log_likelihoods.data())) {
      throw RunError(std::string("the GPU failed: ") + failure);
    }
  }

 private:
  const GpuModule& module_;
  void* engine_ = nullptr;
};

}  // namespace

const GpuModule& load_gpu_module(std::string_view backend) {
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
                                     "lib/harrier" / ("libharrier_" + std::string(backend) + ".so");
  if (!std::filesystem::exists(path)) {
    throw DeviceError("this engine was not built (there is no " + path.string() +
                      "); build Harrier on a machine with the toolkit");
  }
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "harrier_gpu_module");
  if (entry == nullptr) throw DeviceError(std::string("the engine does not load: ") + dlerror());
  const GpuModule& module = *reinterpret_cast<decltype(&harrier_gpu_module)>(entry)();
  if (module.version != kGpuModuleVersion) {
    throw DeviceError(path.string() + " belongs to another release of Harrier; build both from the same source");
  }
  return module;
}

std::unique_ptr<Engine> make_gpu_engine(const GpuModule& module, int device,
                                        std::span<const PartitionData> partitions) {
  return std::make_unique<GpuEngine>(module, device, partitions);
}

}  // namespace harrier
