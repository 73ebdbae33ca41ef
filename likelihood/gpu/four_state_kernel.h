#pragma once

// Four states in one launch. A block takes a tile of patterns through a partition's whole program, a thread for
// each pattern and category, with the running vector in registers. It makes its own transition matrices while
// the loads of the next operands are in flight.

#include "likelihood/gpu/four_state_program.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not callable in device code.
namespace harrier::gpu::four_state {

inline constexpr int kMaxCategories = kMaxBlockThreads / kTile;
inline constexpr int kStagedInstructions = 128;

/// A short step travels in the launch itself, which saves a copy. A long one is in device memory.
template <int kBytes>
struct Arguments {
  const unsigned char* in_memory;
  alignas(8) unsigned char in_place[kBytes];
};

struct Vector {
  double values[4];
  int exponent;
};

struct Shared {
  /// [category][instruction][own branch, tip's branch][row][column], padded against bank conflicts.
  alignas(16) double matrices[kMaxCategories][kLookAhead][2][18];
  Instruction program[kStagedInstructions];
  double eigenvalues[4];
  double frequencies[4];
  double eigenvectors[4][4];  ///< [k][state]
  double coordinates[4][4];   ///< [state][k]
  double site_values[kMaxBlockThreads];
  std::int32_t site_exponents[kMaxBlockThreads];
  double terms[kTile];
};

struct Registers {
  Vector running;
  Vector ahead[kLookAhead];  ///< For a tip, `exponent` holds its state bits.
  double rate;
  double category_weight;
  double pattern_weight;
  double invariant;
};

HARRIER_DEVICE Vector load(const DevicePartition& partition, int slot, int category, int pattern) {
  Vector vector;
  HARRIER_UNROLL
  for (int s = 0; s < 4; ++s) vector.values[s] = partition.values[partition.value_index(slot, category, s, pattern)];
  vector.exponent = partition.exponents[partition.exponent_index(slot, category, pattern)];
  return vector;
}

/// The lanes of a category share out the look-ahead's matrices, two rows each.
HARRIER_DEVICE void make_matrices(Shared& shared, const Instruction* group, int count, int thread, double rate) {
  static_assert(kTile == 4 * kLookAhead);
  const int lane = thread % kTile;
  const int index = lane / 4;
  const int for_tip = lane / 2 % 2;
  if (index >= count) return;
  const Instruction& instruction = group[index];
  if (for_tip == 1 ? instruction.source != Instruction::kTip : instruction.destination < 0) return;
  const double time = rate * (for_tip == 1 ? instruction.tip_length : instruction.length);
  double decay[4];
  HARRIER_UNROLL
  for (int k = 0; k < 4; ++k) decay[k] = shared.eigenvalues[k] == 0 ? 0 : expm1(shared.eigenvalues[k] * time);
  HARRIER_UNROLL
  for (int entry = 0; entry < 8; ++entry) {
    const int i = lane % 2 * 2 + entry / 4;
    const int j = entry % 4;
    double sum = i == j ? 1 : 0;
    HARRIER_UNROLL
    for (int k = 0; k < 4; ++k) sum = fma(shared.eigenvectors[k][i] * decay[k], shared.coordinates[j][k], sum);
    shared.matrices[thread / kTile][index][for_tip][4 * i + j] = sum < 0 ? 0 : sum;
  }
}

HARRIER_DEVICE Vector tip_vector(const double* matrix, int state_bits) {
  Vector vector{};
  HARRIER_UNROLL
  for (int entry = 0; entry < 16; ++entry) {
    if ((state_bits >> (entry % 4) & 1) != 0) vector.values[entry / 4] += matrix[entry];
  }
  return vector;
}

/// vector = matrix * vector, scaled by the exponent of the largest entry that went in.
HARRIER_DEVICE void climb_branch(const double* matrix, Vector& vector) {
  const Vector x = vector;
  int exponent = exponent_of(x.values[0]);
  HARRIER_UNROLL
  for (int s = 1; s < 4; ++s) exponent = exponent_of(x.values[s]) > exponent ? exponent_of(x.values[s]) : exponent;
  const double scale = power_of_two(-exponent);
  HARRIER_UNROLL
  for (int i = 0; i < 4; ++i) {
    double sum = 0;
    HARRIER_UNROLL
    for (int j = 0; j < 4; ++j) sum = fma(matrix[4 * i + j], x.values[j], sum);
    vector.values[i] = sum * scale;
  }
  vector.exponent += exponent;
}

HARRIER_DEVICE void execute(const DevicePartition& partition, const Instruction& instruction,
                            const double (&matrices)[2][18], Vector operand, int category, int pattern,
                            Vector& running) {
  if (instruction.source == Instruction::kTip) operand = tip_vector(matrices[1], operand.exponent);
  if (instruction.source == Instruction::kFreshSlot) operand = load(partition, instruction.operand, category, pattern);
  if (instruction.destination == Instruction::kStart) {
    running = operand;
    return;
  }
  HARRIER_UNROLL
  for (int s = 0; s < 4; ++s) running.values[s] *= operand.values[s];
  running.exponent += operand.exponent;
  if (instruction.destination == Instruction::kRoot) return;
  climb_branch(matrices[0], running);
  HARRIER_UNROLL
  for (int s = 0; s < 4; ++s) {
    partition.values[partition.value_index(instruction.destination, category, s, pattern)] = running.values[s];
  }
  partition.exponents[partition.exponent_index(instruction.destination, category, pattern)] = running.exponent;
}

HARRIER_DEVICE void run_group(const DevicePartition& partition, Shared& shared, PerThread<Registers>& registers,
                              const Instruction* group, int count) {
  const int first_pattern = block_index().x * kTile;
  each_thread([&](int thread) {
    if (thread / kTile >= partition.categories) return;
    const int pattern = first_pattern + thread % kTile;
    HARRIER_UNROLL
    for (int index = 0; index < kLookAhead; ++index) {
      if (index >= count) continue;
      Vector& ahead = registers[thread].ahead[index];
      if (group[index].source == Instruction::kTip) ahead.exponent = partition.tip(group[index].operand, pattern);
      if (group[index].source == Instruction::kSlot)
        ahead = load(partition, group[index].operand, thread / kTile, pattern);
    }
    make_matrices(shared, group, count, thread, registers[thread].rate);
  });
  each_thread([&](int thread) {
    const int category = thread / kTile;
    if (category >= partition.categories) return;
    HARRIER_UNROLL
    for (int index = 0; index < kLookAhead; ++index) {
      if (index >= count) continue;
      execute(partition, group[index], shared.matrices[category][index], registers[thread].ahead[index], category,
              first_pattern + thread % kTile, registers[thread].running);
    }
  });
}

HARRIER_DEVICE void load_process(const DevicePartition& partition, Shared& shared, Registers& registers, int thread) {
  const ProcessLayout& layout = partition.layout;
  const double* process = partition.process;
  const int category = thread / kTile < partition.categories ? thread / kTile : 0;
  registers.rate = process[layout.rates + category];
  registers.category_weight = process[layout.weights + category];
  if (thread < 16) {
    shared.eigenvectors[thread / 4][thread % 4] = process[layout.eigenvectors + thread];
    shared.coordinates[thread / 4][thread % 4] = process[layout.code_coordinates + thread];
  }
  if (thread < 4) {
    shared.eigenvalues[thread] = process[layout.eigenvalues + thread];
    shared.frequencies[thread] = process[layout.frequencies + thread];
  }
  const int pattern = block_index().x * kTile + thread % kTile;
  registers.pattern_weight = partition.weights[pattern];
  registers.invariant = process[layout.invariant + partition.invariant_classes[pattern]];
}

HARRIER_DEVICE void sum_root(const DevicePartition& partition, Shared& shared, PerThread<Registers>& registers) {
  each_thread([&](int thread) {
    const Vector& root = registers[thread].running;
    double sum = 0;
    HARRIER_UNROLL
    for (int s = 0; s < 4; ++s) sum = fma(shared.frequencies[s], root.values[s], sum);
    shared.site_values[thread] = sum * registers[thread].category_weight;
    shared.site_exponents[thread] = root.exponent;
  });
  each_thread([&](int thread) {
    if (thread >= kTile) return;
    shared.terms[thread] = weighted_log_likelihood(registers[thread].pattern_weight, registers[thread].invariant,
                                                   shared.site_values + thread, shared.site_exponents + thread,
                                                   partition.categories, kTile);
  });
  each_thread([&](int thread) {
    if (thread == 0) partition.tile_sums[block_index().x] = sum_tile(shared.terms);
  });
}

/// The grid is (tile, task); a block has kTile threads for each category.
template <int kBytes>
HARRIER_KERNEL(kMaxBlockThreads)
prune(const HARRIER_IN_PLACE Arguments<kBytes> arguments) {
  HARRIER_SHARED Shared shared;
  const unsigned char* step = arguments.in_memory != nullptr ? arguments.in_memory : arguments.in_place;
  const ProgramHeader header = reinterpret_cast<const ProgramHeader*>(step)[block_index().y];
  const DevicePartition& partition = header.partition;
  if (block_index().x * kTile >= partition.patterns) return;
  const auto* program = reinterpret_cast<const Instruction*>(step + header.first_instruction);

  PerThread<Registers> registers{};
  for (int first = 0; first < header.instruction_count; first += kStagedInstructions) {
    const int left = header.instruction_count - first;
    const int staged = left < kStagedInstructions ? left : kStagedInstructions;
    each_thread([&](int thread) {
      if (first == 0) load_process(partition, shared, registers[thread], thread);
      for (int index = thread; index < staged; index += block_threads()) shared.program[index] = program[first + index];
    });
    for (int index = 0; index < staged; index += kLookAhead) {
      run_group(partition, shared, registers, shared.program + index, staged - index);
    }
  }
  sum_root(partition, shared, registers);
}

}  // namespace harrier::gpu::four_state
// NOLINTEND(modernize-avoid-c-arrays)
