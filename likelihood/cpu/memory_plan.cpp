#include "likelihood/cpu/memory_plan.h"

#include <span>
#include <vector>

#include "core/numbers.h"
#include "likelihood/cpu/pattern_block.h"

namespace harrier {
namespace {

std::size_t bytes_per_class(const PartitionData& data) {
  return data.category_count * (cpu::choose_kernels(data).stride * sizeof(double) + sizeof(std::int32_t));
}

std::size_t plan_block(const PartitionData& data, const Task& task, int first, int count,
                       std::vector<std::uint16_t>& pair_table) {
  cpu::SiteClassStore store(count, data.tip_count);
  std::vector<cpu::SiteClasses*> classes(data.slot_count);
  const auto grouping = [&](const Operand& operand) {
    if (!operand.is_tip()) return classes[operand.slot]->grouping();
    const auto tip = static_cast<std::size_t>(operand.tip);
    return cpu::Grouping{tip, data.tip_codes + tip * data.pattern_count + first, data.code_count};
  };
  constexpr std::size_t kBookkeepingPerNode = 256;
  constexpr std::size_t kVectorsPerSpare = 8;  // The pool keeps spares of the sizes that nearby trees need.
  std::size_t bytes = 0;
  for (const Operation& operation : std::span(task.operations, task.operation_count - 1)) {
    const cpu::Grouping left = grouping(operation.left);
    const cpu::Grouping right = grouping(operation.right);
    pair_table.resize(std::max(pair_table.size(), static_cast<std::size_t>(left.count) * right.count));
    classes[operation.destination] = store.acquire(left, right, nullptr, pair_table.data());
    for (const Operand& child : {operation.left, operation.right}) {
      if (!child.is_tip()) store.release(classes[child.slot]);
    }
    // A node and its proposal each have vectors, and mostly share their classes.
    const std::size_t class_count = classes[operation.destination]->pairs.size();
    const std::size_t vectors = 2 * cpu::BufferPool::size_for(class_count * bytes_per_class(data));
    bytes += vectors + vectors / kVectorsPerSpare + count * sizeof(std::uint16_t) +
             class_count * sizeof(cpu::ClassPair) + kBookkeepingPerNode;
  }
  return bytes;
}

}  // namespace

std::size_t plan_cpu_memory(const PartitionData& data, const Task& whole_tree, int threads) {
  const std::vector<int> starts = cpu::block_starts(data.pattern_count, threads);
  std::vector<std::uint16_t> pair_table;
  std::size_t bytes = cpu::BranchTables(data).bytes();
  for (int block = 0; block + 1 < size_of(starts); ++block) {
    bytes += plan_block(data, whole_tree, starts[block], starts[block + 1] - starts[block], pair_table);
  }
  return bytes + threads * pair_table.size() * sizeof(std::uint16_t);
}

std::size_t cpu_memory_bound(const PartitionData& data) {
  return bytes_per_class(data) * data.pattern_count * data.slot_count;
}

}  // namespace harrier
