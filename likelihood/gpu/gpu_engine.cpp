#include "likelihood/gpu/gpu_engine.h"

#include <dlfcn.h>

#include <string>

#include "core/error.h"
#include "core/numbers.h"
#include "core/stopwatch.h"

namespace harrier {
namespace {

class GpuEngine final : public Engine {
 public:
  GpuEngine(const GpuModule& module, int device, std::span<const PartitionData> partitions) : module_(module) {
    check(module.create_engine(device, partitions.data(), size_of(partitions), &engine_));
  }
  ~GpuEngine() override { module_.destroy_engine(engine_); }
  GpuEngine(const GpuEngine&) = delete;
  GpuEngine& operator=(const GpuEngine&) = delete;

  void begin(std::span<const Task> tasks) override {
    check(module_.submit(engine_, tasks.data(), size_of(tasks)));
    begun_ = true;
  }

  void evaluate(std::span<const Task> tasks, std::span<double> log_likelihoods) override {
    if (!begun_) begin(tasks);
    begun_ = false;
    const Stopwatch stopwatch;
    check(module_.collect(engine_, tasks.data(), size_of(tasks), log_likelihoods.data()));
    waiting_seconds_ += stopwatch.seconds();
    has_worked_ = true;
  }

  EngineStatistics statistics() const override { return {waiting_seconds_}; }

 private:
  /// Some faults of the set-up, such as having no code for the card, show only at the first launch.
  void check(const char* failure) const {
    if (failure == nullptr) return;
    if (has_worked_) throw RunError(std::string("the GPU failed: ") + failure);
    throw DeviceError(std::string("the GPU cannot be used: ") + failure);
  }

  bool begun_ = false;
  bool has_worked_ = false;
  double waiting_seconds_ = 0;
  const GpuModule& module_;
  void* engine_ = nullptr;
};

}  // namespace

std::filesystem::path module_path(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/harrier" /
         ("libharrier_" + std::string(name) + ".so");
}

const GpuModule& load_gpu_module(std::string_view backend) {
  const std::filesystem::path path = module_path(backend);
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "harrier_gpu_module");
  if (entry == nullptr) throw DeviceError(dlerror());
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
