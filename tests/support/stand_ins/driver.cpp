// Stands in for both libnvidia-ml.so.1 and libcuda.so.1, with the signatures and errors of nvml.h and cuda.h.

#include <array>
#include <cstdio>

#include "node.h"

using harrier::stand_in::cards;
using harrier::stand_in::has_fault;
using harrier::stand_in::Unit;

namespace {

enum { kOk = 0, kNotSupported = 3, kNoPermission = 4, kNotFound = 6, kInsufficientSize = 7 };

template <typename T, typename Value>
int give(T* target, Value value) {
  *target = static_cast<T>(value);
  return kOk;
}

int give_text(char* target, unsigned size, const std::string& text) {
  std::snprintf(target, size, "%s", text.c_str());
  return kOk;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2() {
  if (has_fault("nvml-crash")) std::abort();
  if (has_fault("nvml-permission")) return kNoPermission;
  return has_fault("not-loaded") ? 9 : has_fault("mismatch") ? 18 : kOk;
}
int nvmlSystemGetDriverVersion(char* text, unsigned size) { return give_text(text, size, "550.54.15"); }
int nvmlDeviceGetCount_v2(unsigned* count) { return give(count, cards().size()); }
int nvmlDeviceGetHandleByIndex_v2(unsigned index, Unit** unit) {
  return cards()[index].is("denied") ? kNoPermission : give(unit, &cards()[index]);
}
int nvmlDeviceGetName(Unit* unit, char* text, unsigned size) { return give_text(text, size, unit->name()); }
int nvmlDeviceGetUUID(Unit* unit, char* text, unsigned size) { return give_text(text, size, unit->uuid()); }
int nvmlDeviceGetMemoryInfo(Unit* unit, std::array<unsigned long long, 3>* memory) {
  if (!unit->slices.empty()) return kNoPermission;
  const unsigned long long used = unit->is("full") ? unit->bytes() - (1U << 20U) : 0;
  *memory = {unit->bytes(), unit->bytes() - used, used};
  return kOk;
}
int nvmlDeviceGetComputeRunningProcesses_v3(Unit* unit, unsigned* count, void* /*processes*/) {
  if (!unit->slices.empty()) return kNoPermission;
  *count = unit->is("held") || unit->is("busy") ? 1 : 0;
  return *count > 0 ? kInsufficientSize : kOk;
}
int nvmlDeviceGetComputeMode(Unit* unit, int* mode) { return give(mode, unit->is("held") ? 3 : 0); }
int nvmlDeviceGetCudaComputeCapability(Unit* unit, int* major, int* minor) {
  *minor = 0;
  return give(major, unit->is("p100") ? 6 : 8);
}
int nvmlDeviceGetMigMode(Unit* unit, unsigned* current, unsigned* pending) {
  *current = *pending = !unit->slices.empty() || unit->is("mig") ? 1 : 0;
  return unit->is("p100") ? kNotSupported : kOk;
}
int nvmlDeviceGetMaxMigDeviceCount(Unit* /*unit*/, unsigned* count) { return give(count, 7); }
int nvmlDeviceGetMigDeviceHandleByIndex(Unit* unit, unsigned index, Unit** slice) {
  const std::size_t empty_places = 7 - unit->slices.size();
  return index < empty_places ? kNotFound : give(slice, &unit->slices[index - empty_places]);
}
int nvmlDeviceGetAttributes_v2(Unit* unit, unsigned* attributes) { return give(attributes, 14 * unit->sevenths()); }
int nvmlDeviceGetGpuInstanceId(Unit* unit, unsigned* id) { return give(id, 7 + unit->slice); }
int nvmlDeviceGetComputeInstanceId(Unit* /*unit*/, unsigned* id) { return give(id, 0); }

int cuDriverGetVersion(int* version) { return give(version, has_fault("old-driver") ? 11040 : 12040); }
int cuInit(unsigned /*flags*/) {
  if (has_fault("cuda-crash")) std::abort();
  return has_fault("stub") ? 34 : cards().empty() ? 100 : kOk;
}
int cuDeviceGetCount(int* count) { return give(count, cards().size()); }
int cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
int cuDeviceGetName(char* text, int size, int device) { return give_text(text, size, cards()[device].name()); }
int cuDeviceTotalMem_v2(std::size_t* bytes, int device) { return give(bytes, cards()[device].bytes()); }
int cuDeviceGetUuid(unsigned char* bytes, int device) { return give(bytes, 16 * device); }
int cuDeviceGetAttribute(int* value, int which, int /*device*/) {
  return give(value, which == 16 ? 108 : which == 75 ? 8 : 0);
}
}
// NOLINTEND(readability-identifier-naming)
