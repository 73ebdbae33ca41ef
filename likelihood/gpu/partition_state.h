#pragma once

#include <algorithm>
#include <vector>

#include "likelihood/gpu/any_state_kernels.h"
#include "likelihood/gpu/four_state_kernel.h"
#include "likelihood/gpu/memory.h"

namespace harrier::gpu {

/// The host's handle on one partition: its memory on the device, and its pinned buffers.
class PartitionState {
 public:
  PartitionState(const PartitionData& data, Arena& device, Arena& pinned) : data_(data) {
    const int padded = round_up(data.pattern_count, kTile);
    const std::size_t category_rows = static_cast<std::size_t>(data.category_count) * padded;
    const ProcessLayout layout =
        make_process_layout(data, has_four_states() ? 4 : round_up(data.state_count, kBandRows));
    host_process_ = pinned.take<double>(layout.size);
    other_process_ = device.take<double>(layout.size);
    host_sums_ = pinned.take<double>(tile_count());
    arguments_.partition = {data.state_count,
                            data.category_count,
                            data.pattern_count,
                            padded,
                            data.code_count,
                            layout,
                            device.take<double>(layout.size),
                            device.take<Real>(category_rows * data.slot_count * data.state_count),
                            device.take<std::int32_t>(category_rows * data.slot_count),
                            device.take<std::uint16_t>(static_cast<std::size_t>(data.tip_count) * padded),
                            device.take<double>(padded),
                            device.take<std::uint16_t>(padded),
                            nullptr};
    if (has_four_states()) return;

    constexpr std::size_t kTableBudget = std::size_t{8} << 20U;  // Doubles.
    const std::size_t per_operation =
        std::size_t{any_state::kTablesPerOperation} * data.category_count * data.code_count * layout.stride;
    batch_size_ = static_cast<int>(std::clamp<std::size_t>(kTableBudget / per_operation, 1, data.tip_count));
    table_values_ = per_operation * batch_size_;
    arguments_.tables = device.take<Real>(table_values_);
    arguments_.site_values = device.take<double>(category_rows);
    arguments_.site_exponents = device.take<std::int32_t>(category_rows);
    columns_ = choose_columns(layout.stride, padded, data.category_count);
    host_operations_ = pinned.take<Operation>(max_operations(data));
    device_operations_ = device.take<Operation>(max_operations(data));
  }

  /// Whether the one-launch kernel applies.
  bool has_four_states() const {
    return data_.state_count == 4 && data_.category_count <= four_state::kMaxCategories && !data_.complex_eigenvalues;
  }
  int tile_count() const { return divide_up(data_.pattern_count, kTile); }
  const DevicePartition& on_device() const { return arguments_.partition; }
  volatile double* tile_sums() const { return host_sums_; }

  /// Copies the data that never changes. Padding patterns have state 0 and weight 0.
  void upload_data(Stream stream) {
    if (tile_count() == 0) return;
    DevicePartition& partition = arguments_.partition;
    check(HARRIER_GPU(HostGetDevicePointer)(reinterpret_cast<void**>(&partition.tile_sums), host_sums_, 0));
    std::vector<std::uint16_t> stored(data_.code_count);
    for (int code = 0; code < data_.code_count; ++code) stored[code] = has_four_states() ? four_state_code(code) : code;
    const std::size_t padded = partition.padded_patterns;
    std::vector<std::uint16_t> tips(padded * data_.tip_count, stored[0]);
    for (std::size_t tip = 0; tip < tips.size() / padded; ++tip) {
      const std::uint16_t* codes = data_.tip_codes + tip * data_.pattern_count;
      std::transform(codes, codes + data_.pattern_count, &tips[tip * padded], [&](int code) { return stored[code]; });
    }
    std::vector<double> weights(data_.weights, data_.weights + data_.pattern_count);
    std::vector<std::uint16_t> classes(data_.invariant_classes, data_.invariant_classes + data_.pattern_count);
    weights.resize(padded);
    classes.resize(padded);
    upload(partition.tips, tips.data(), tips.size(), stream);
    upload(partition.weights, weights.data(), padded, stream);
    upload(partition.invariant_classes, classes.data(), padded, stream);
    // Products read the tables' padding rows, which no kernel writes.
    if (table_values_ > 0) check(HARRIER_GPU(MemsetAsync)(arguments_.tables, 0, table_values_ * sizeof(Real), stream));
    check(HARRIER_GPU(StreamSynchronize)(stream));
  }

  void set_process(const Process& process, Stream stream) {
    if (process.stamp == stamp_) return;
    // The one before stays on the device, since most proposals are rejected.
    std::swap(arguments_.partition.process, other_process_);
    std::swap(stamp_, other_stamp_);
    if (process.stamp == stamp_) return;
    pack_process(data_, process, on_device().layout, host_process_);
    upload(on_device().process, host_process_, on_device().layout.size, stream);
    stamp_ = process.stamp;
  }

  void launch_any_state(const Task& task, SubtreeSplit& split, Stream stream) {
    const int count = task.operation_count;
    const int blocks = on_device().padded_patterns / columns_ * data_.category_count;
    const int strands = count <= batch_size_ ? split.split(task, blocks) : 0;
    const bool is_short = count <= std::min(any_state::kOperationsInPlace, batch_size_);
    std::copy_n(strands > 0 ? split.pieces()[0].operations : task.operations, count,
                is_short ? arguments_.in_place : host_operations_);
    if (!is_short) upload(device_operations_, host_operations_, static_cast<unsigned>(count), stream);
    for (int first = 0; first < count; first += batch_size_) {
      const int batch = std::min(batch_size_, count - first);
      arguments_.in_memory = is_short ? nullptr : device_operations_ + first;
      const Grid tables{any_state::kTablesPerOperation * batch, data_.category_count,
                        divide_up(data_.code_count, any_state::kTableColumns)};
      launch(any_state::make_tables, tables, any_state_threads(), stream, arguments_);
      int* starts = arguments_.starts;
      starts[0] = 0;
      for (int strand = 0; strand < strands; ++strand)
        starts[strand + 1] = starts[strand] + split.pieces()[strand].count;
      if (strands > 0) launch_prune(strands, stream);
      starts[0] = starts[strands];
      starts[1] = batch;
      launch_prune(1, stream);
    }
    launch(any_state::sum_sites, {tile_count()}, kTile, stream, arguments_);
  }

 private:
  int any_state_threads() const {
    return std::min(kMaxBlockThreads, on_device().layout.stride / kBandRows * kBandThreads);
  }

  void launch_prune(int runs, Stream stream) {
    const auto prune = columns_ == 8    ? any_state::prune<8>
                       : columns_ == 16 ? any_state::prune<16>
                                        : any_state::prune<32>;
    launch(prune, {on_device().padded_patterns / columns_, data_.category_count, runs}, any_state_threads(), stream,
           arguments_, on_device().layout.stride * (columns_ + 4) * sizeof(Real));
  }

  int four_state_code(int code) const {
    if (code < 4) return code;
    int bits = 0;
    for (int state = 0; state < 4; ++state) bits |= data_.code_states[4 * code + state] << state;
    return bits == 15 ? four_state::kMissing : four_state::kPartlyKnown + bits;
  }

  PartitionData data_;
  any_state::Arguments arguments_{};
  std::uint64_t stamp_ = 0;
  std::uint64_t other_stamp_ = 0;
  double* other_process_ = nullptr;
  int batch_size_ = 0;
  int columns_ = 0;
  std::size_t table_values_ = 0;
  double* host_process_ = nullptr;
  double* host_sums_ = nullptr;
  Operation* host_operations_ = nullptr;
  Operation* device_operations_ = nullptr;
};

}  // namespace harrier::gpu
