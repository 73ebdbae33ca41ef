#include "likelihood/cpu/pattern_block.h"

#include <utility>

#include "core/numbers.h"

namespace harrier::cpu {

std::vector<int> block_starts(int pattern_count, int threads) {
  // Larger blocks find more repeats; smaller ones keep the running vector in a faster cache.
  constexpr int kMaxBlockPatterns = 1024;
  const std::int64_t groups = divide_up(pattern_count, kSumGroup);
  const std::int64_t count =
      std::min<std::int64_t>(groups, round_up(divide_up(pattern_count, kMaxBlockPatterns), threads));
  std::vector<int> starts(count + 1, pattern_count);
  for (int block = 0; block < count; ++block) starts[block] = static_cast<int>(groups * block / count) * kSumGroup;
  return starts;
}

PatternBlock::PatternBlock(const PartitionData& data, int first_pattern, int pattern_count)
    : data_(data),
      first_pattern_(first_pattern),
      pattern_count_(pattern_count),
      class_store_(pattern_count, data.tip_count),
      slots_(data.slot_count) {}

PatternBlock::Child PatternBlock::child(const Operand& operand, Vectors tip_table) const {
  if (!operand.is_tip()) return {slots_[operand.slot].vectors, slots_[operand.slot].classes->grouping()};
  const auto tip = static_cast<std::size_t>(operand.tip);
  return {tip_table, {tip, data_.tip_codes + tip * data_.pattern_count + first_pattern_, data_.code_count}};
}

void PatternBlock::release(std::span<const int> slots, Workspace& workspace) {
  for (const int slot : slots) {
    const Slot stale = std::exchange(slots_[slot], {});
    workspace.pool.give_back(stale.buffer);
    class_store_.release(stale.classes);
  }
}

void PatternBlock::run(std::span<const Operation> batch, BranchTables& tables, Workspace& workspace,
                       double* group_sums) {
  using Branch = BranchTables::Branch;

  for (int position = 0; position < size_of(batch); ++position) {
    const Operation& operation = batch[position];
    const Child left = child(operation.left, tables.table(position, Branch::kLeftTip));
    const Child right = child(operation.right, tables.table(position, Branch::kRightTip));
    if (!operation.is_root()) {
      combine(operation, left, right, tables.table(position, Branch::kOwn), tables, workspace);
      continue;
    }
    const RootBlock root{left.vectors,
                         right.vectors,
                         left.grouping.class_of,
                         right.grouping.class_of,
                         data_.invariant_classes + first_pattern_,
                         data_.weights + first_pattern_,
                         pattern_count_};
    tables.kernels().sum_root(tables.model(), root, group_sums + first_pattern_ / kSumGroup, workspace.scratch);
  }
}

void PatternBlock::combine(const Operation& operation, Child left, Child right, Vectors matrix,
                           const BranchTables& tables, Workspace& workspace) {
  // A fixed order of the children lets the classes survive a swap of left and right.
  if (left.grouping.id > right.grouping.id) std::swap(left, right);
  const std::size_t pair_count = static_cast<std::size_t>(left.grouping.count) * right.grouping.count;
  if (workspace.pair_table.size() < pair_count) workspace.pair_table.resize(pair_count);

  release({&operation.destination, 1}, workspace);
  Slot& slot = slots_[operation.destination];
  SiteClasses* previous = operation.previous == kNoSlot ? nullptr : slots_[operation.previous].classes;
  slot.classes = class_store_.acquire(left.grouping, right.grouping, previous, workspace.pair_table.data());

  const Model& model = tables.model();
  const std::size_t count = slot.classes->pairs.size();
  const std::size_t value_bytes = count * model.values_per_class() * sizeof(double);
  slot.buffer = workspace.pool.take(value_bytes + count * model.categories * sizeof(std::int32_t));
  slot.vectors = {reinterpret_cast<double*>(slot.buffer.bytes),
                  reinterpret_cast<std::int32_t*>(slot.buffer.bytes + value_bytes), static_cast<int>(count)};
  tables.kernels().combine(model, matrix, left.vectors, right.vectors, slot.classes->pairs.data(), slot.vectors,
                           workspace.scratch);
}

}  // namespace harrier::cpu
