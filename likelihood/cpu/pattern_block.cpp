#include "likelihood/cpu/pattern_block.h"

#include <algorithm>

#include "core/numbers.h"

namespace harrier::cpu {

std::vector<int> block_starts(int pattern_count, int threads) {
  const std::int64_t groups = divide_up(pattern_count, kSumGroup);
  const std::int64_t count =
      std::min<std::int64_t>(groups, round_up(divide_up(pattern_count, kMaxBlockPatterns), threads));
  std::vector<int> starts(count + 1, pattern_count);
  for (int block = 0; block < count; ++block) starts[block] = static_cast<int>(groups * block / count) * kSumGroup;
  return starts;
}

PatternBlock::PatternBlock(const PartitionData& data, int first_pattern, int pattern_count)
    : data_(data), first_pattern_(first_pattern), pattern_count_(pattern_count), slots_(data.slot_count) {}

PatternBlock::Slot& PatternBlock::child(const Operand& operand, Vectors tip_table, Slot& for_tip) {
  if (!operand.is_tip()) return slots_[operand.slot];
  for_tip.vectors = tip_table;
  for_tip.classes.class_of =
      data_.tip_codes + static_cast<std::size_t>(operand.tip) * data_.pattern_count + first_pattern_;
  for_tip.classes.count = data_.code_count;
  return for_tip;
}

void PatternBlock::release(std::span<const int> slots, Workspace& workspace) {
  for (const int slot : slots) workspace.pool.give_back(slots_[slot].buffer);
}

void PatternBlock::run(std::span<const Operation> batch, const CladeTable::Entry* clades, BranchTables& tables,
                       Workspace& workspace, double* group_sums) {
  using Branch = BranchTables::Branch;
  const Model& model = tables.model();
  for (int position = 0; position < size_of(batch); ++position) {
    const Operation& operation = batch[position];
    Slot& left = child(operation.left, tables.table(position, Branch::kLeftTip), tips_[0]);
    Slot& right = child(operation.right, tables.table(position, Branch::kRightTip), tips_[1]);
    const Children children{left.vectors, right.vectors, left.classes.class_of, right.classes.class_of};
    if (operation.is_root()) {
      const RootBlock root{children, data_.invariant_classes + first_pattern_, data_.weights + first_pattern_,
                           pattern_count_};
      tables.kernels().sum_root(model, root, group_sums + first_pattern_ / kSumGroup, workspace.scratch);
    } else {
      Slot& slot = slots_[operation.destination];
      slot.classes = classes_of(clades[position], left, right, workspace);
      slot.is_transient = operation.is_transient;
      const std::size_t count = slot.classes.count;
      const std::size_t value_bytes = count * model.values_per_class() * sizeof(double);
      workspace.pool.give_back(slot.buffer);
      slot.buffer = workspace.pool.take(value_bytes + count * model.categories * sizeof(std::int32_t));
      slot.vectors = {reinterpret_cast<double*>(slot.buffer.bytes),
                      reinterpret_cast<std::int32_t*>(slot.buffer.bytes + value_bytes), slot.classes.count};
      const Vectors matrix = operation.length == 0 ? Vectors{} : tables.table(position, Branch::kOwn);
      tables.kernels().combine(model, matrix, children, slot.classes.examples, slot.vectors, workspace.scratch);
    }
    if (left.is_transient) workspace.pool.give_back(left.buffer);
    if (right.is_transient) workspace.pool.give_back(right.buffer);
  }
}

const SiteClasses& PatternBlock::classes_of(CladeTable::Entry entry, const Slot& left, const Slot& right,
                                            Workspace& workspace) {
  if (entry.clade == size_of(clades_)) clades_.emplace_back();
  Clade& clade = clades_[entry.clade];
  if (!entry.is_new) return clade.classes;
  workspace.class_pool.give_back(clade.buffer);
  const SiteClasses found = workspace.finder.find(left.classes, right.classes, pattern_count_);
  if (SiteClassFinder::lasts(found)) return clade.classes = found;
  clade.buffer = workspace.class_pool.take((pattern_count_ + found.count) * sizeof(std::uint16_t));
  auto* class_of = reinterpret_cast<std::uint16_t*>(clade.buffer.bytes);
  std::copy_n(found.examples, found.count, std::copy_n(found.class_of, pattern_count_, class_of));
  return clade.classes = {class_of, class_of + pattern_count_, found.count};
}

}  // namespace harrier::cpu
