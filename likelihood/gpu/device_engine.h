#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "likelihood/gpu/partition_state.h"

namespace harrier::gpu {

static void make_current(int device) {
  static thread_local int current = -1;
  if (device != current) check(HARRIER_GPU(SetDevice)(device));
  current = device;
}

/// Where everything lies in the engine's two allocations.
struct MemoryPlan {
  MemoryPlan(const PartitionData* data, int count, void* device_base, void* pinned_base) {
    Arena device(device_base);
    Arena pinned(pinned_base);
    std::size_t step_bytes = 0;
    for (int index = 0; index < count; ++index) {
      if (!partitions.emplace_back(data[index], device, pinned).has_four_states()) continue;
      step_bytes += (kMaxStrands + 1) * sizeof(ProgramHeader) + max_instructions(data[index]) * sizeof(Instruction);
    }
    device_step = device.take<unsigned char>(step_bytes);
    host_step = pinned.take<unsigned char>(step_bytes);
    device_bytes = device.size();
    pinned_bytes = pinned.size();
  }

  std::vector<PartitionState> partitions;
  unsigned char* device_step;  ///< The headers and programs of the four-state kernel.
  unsigned char* host_step;
  std::size_t device_bytes;
  std::size_t pinned_bytes;
};

/// The engine on one GPU. Results arrive in pinned host memory, and polling for them is quicker than waiting on
/// the stream.
class DeviceEngine {
 public:
  /// The device must be current.
  DeviceEngine(int device, const PartitionData* data, int count)
      : device_(device),
        plan_(data, count, nullptr, nullptr),
        device_memory_(allocate_or_explain(plan_.device_bytes)),
        pinned_memory_(allocate_on_host(plan_.pinned_bytes)) {
    plan_ = MemoryPlan(data, count, device_memory_.get(), pinned_memory_.get());
    for (PartitionState& partition : plan_.partitions) partition.upload_data(stream_.get());
    four_state_tasks_.reserve(count);
    for (int index = 0; index < count; ++index) splits_.emplace_back(data[index].slot_count);
  }

  void submit(const Task* tasks, int count) {
    make_current(device_);
    four_state_tasks_.clear();
    for (const Task* task = tasks; task != tasks + count; ++task) {
      PartitionState& partition = plan_.partitions[task->partition];
      if (partition.tile_count() == 0) continue;
      for (int tile = 0; tile < partition.tile_count(); ++tile) partition.tile_sums()[tile] = kPending;
      partition.set_process(task->process, stream_.get());
      if (partition.has_four_states()) {
        four_state_tasks_.push_back(task);
      } else {
        partition.launch_any_state(*task, splits_[task->partition], stream_.get());
      }
    }
    if (!four_state_tasks_.empty()) launch_four_state();
  }

  void collect(const Task* tasks, int count, double* log_likelihoods) {
    for (int index = 0; index < count; ++index) {
      const PartitionState& partition = plan_.partitions[tasks[index].partition];
      log_likelihoods[index] = 0;
      for (int tile = 0; tile < partition.tile_count(); ++tile)
        log_likelihoods[index] += await(partition.tile_sums()[tile]);
    }
  }

 private:
  /// No kernel writes NaN.
  static constexpr double kPending = std::numeric_limits<double>::quiet_NaN();

  static Allocation allocate_or_explain(std::size_t bytes) {
    std::size_t available = 0;
    std::size_t total = 0;
    check(HARRIER_GPU(MemGetInfo)(&available, &total));
    if (bytes > available) {
      throw std::runtime_error("the analysis needs " + std::to_string(bytes >> 20U) + " MiB of GPU memory, and " +
                               std::to_string(available >> 20U) + " MiB are free; use a larger GPU or --device cpu");
    }
    return allocate_on_device(bytes);
  }

  /// One launch, unless a task is long and narrow. Then its lower subtrees go first, side by side.
  void launch_four_state() {
    int tiles = 0;
    for (const Task* task : four_state_tasks_) tiles += plan_.partitions[task->partition].tile_count();
    int strands = 0;
    for (const Task* task : four_state_tasks_) strands += splits_[task->partition].split(*task, tiles);

    auto* next_strand = reinterpret_cast<ProgramHeader*>(plan_.host_step);
    ProgramHeader* next_top = next_strand + strands;
    std::size_t bytes = (strands + four_state_tasks_.size()) * sizeof(ProgramHeader);
    Grid grid{1, size_of(four_state_tasks_)};
    int threads = 0;
    for (const Task* task : four_state_tasks_) {
      const PartitionState& partition = plan_.partitions[task->partition];
      for (const SubtreeSplit::Piece& piece : splits_[task->partition].pieces()) {
        const int count =
            compile(piece.operations, piece.count, reinterpret_cast<Instruction*>(plan_.host_step + bytes));
        const bool has_root = piece.operations[piece.count - 1].is_root();
        *(has_root ? next_top : next_strand)++ = {partition.on_device(), count, has_root, static_cast<int>(bytes)};
        bytes += count * sizeof(Instruction);
      }
      grid.x = std::max(grid.x, partition.tile_count());
      threads = std::max(threads, kTile * partition.on_device().categories);
    }
    constexpr int kShortStep = 1024;
    constexpr int kLongStep = 2048;  // A launch takes longer the more arguments it has.
    if (bytes > kShortStep && bytes <= kLongStep) {
      launch_step<kLongStep>(grid, strands, threads, bytes);
    } else {
      launch_step<kShortStep>(grid, strands, threads, bytes);
    }
  }

  template <int kBytes>
  void launch_step(Grid grid, int strands, int threads, std::size_t bytes) {
    four_state::Arguments<kBytes> arguments{};
    if (bytes <= kBytes) {
      std::copy_n(plan_.host_step, bytes, arguments.in_place);
    } else {
      upload(plan_.device_step, plan_.host_step, bytes, stream_.get());
      arguments.in_memory = plan_.device_step;
    }
    if (strands > 0) launch(four_state::prune<kBytes>, {grid.x, strands}, threads, stream_.get(), arguments);
    arguments.first_program = strands;
    launch(four_state::prune<kBytes>, grid, threads, stream_.get(), arguments);
  }

  /// Polls for a result, and now and then asks whether the GPU has failed instead.
  double await(const volatile double& result) const {
    constexpr unsigned kPollsBetweenYields = 1U << 16U;
    constexpr unsigned kPollsBetweenQueries = 1U << 18U;
    for (unsigned polls = 1; std::isnan(result); ++polls) {
      if (polls % kPollsBetweenYields == 0) std::this_thread::yield();  // Several chains may share a core.
      if (polls % kPollsBetweenQueries != 0) continue;
      const auto status = HARRIER_GPU(StreamQuery)(stream_.get());
      if (status == HARRIER_GPU(ErrorNotReady)) continue;
      check(status);
      if (std::isnan(result)) throw std::runtime_error("a kernel finished without a result");
    }
    return result;
  }

  int device_;
  MemoryPlan plan_;
  Allocation device_memory_;
  Allocation pinned_memory_;
  OwnedStream stream_;
  std::vector<const Task*> four_state_tasks_;
  std::vector<SubtreeSplit> splits_;  ///< [partition]
};

}  // namespace harrier::gpu
