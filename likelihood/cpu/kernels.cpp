// Highway compiles this file once for each instruction set and chooses among them at run time.

#include "likelihood/cpu/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/numbers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "likelihood/cpu/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace harrier::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "likelihood/cpu/site_sum-inl.h"

#include "likelihood/cpu/any_state-inl.h"
#include "likelihood/cpu/four_state-inl.h"

Kernels kernels_for(const PartitionData& data) {
  if (data.state_count == 4 && data.category_count == 4 && !data.complex_eigenvalues) return FourByFour::kernels();
  if (data.state_count <= 4) return AnyState<hn::CappedTag<double, 4>>::kernels(data.state_count);
  return AnyState<hn::ScalableTag<double>>::kernels(data.state_count);
}

std::int64_t chosen_target() { return HWY_TARGET; }

int target_bits() { return static_cast<int>(hn::Lanes(hn::ScalableTag<double>())) * 64; }

}  // namespace harrier::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace harrier::cpu {

HWY_EXPORT(kernels_for);
HWY_EXPORT(chosen_target);
HWY_EXPORT(target_bits);

namespace {

const char* name_of(std::int64_t target) { return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target); }

}  // namespace

Kernels choose_kernels(const PartitionData& data) { return HWY_DYNAMIC_DISPATCH(kernels_for)(data); }
const char* simd_name() { return name_of(HWY_DYNAMIC_DISPATCH(chosen_target)()); }
int simd_bits() { return HWY_DYNAMIC_DISPATCH(target_bits)(); }

void limit_simd(std::string_view name) {
  // Better targets have lower bits.
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name == name_of(target)) hwy::DisableTargets(target - 1);
  }
}

}  // namespace harrier::cpu
#endif
