#pragma once

// Any number of states and categories, as three kernels queued back to back: the transition tables, the pruning,
// and the sum over categories. A block holds a few columns of states in shared memory, and each thread
// multiplies one column by kRows rows of a matrix.

#include "likelihood/gpu/device_partition.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not callable in device code.
namespace harrier::gpu::any_state {

inline constexpr int kRows = 8;
inline constexpr int kColumnValues = 4096;
inline constexpr int kTablesPerOperation = 3;  // Its own branch, and one for each child that is a tip.

struct Arguments {
  DevicePartition partition;
  const Operation* operations;
  int operation_count;
  int columns;          ///< For each block: a power of two up to kTile.
  double* tables;       ///< [operation][table][category][code][state]
  double* site_values;  ///< [category][pattern]
  std::int32_t* site_exponents;

  HARRIER_DEVICE double* table(int index, int category) const {
    return tables + (static_cast<std::size_t>(index) * partition.categories + category) * partition.codes *
                        partition.layout.stride;
  }
};

/// Two doubles that load as one.
struct alignas(16) Pair {
  double first;
  double second;
};

/// Where a thread stands in its block.
struct Place {
  int column;
  int first_row;
  int row_step;

  HARRIER_DEVICE Place(int thread, int columns)
      : column(thread % columns), first_row(thread / columns * kRows), row_step(block_threads() / columns * kRows) {}
};

/// sums = kRows rows of a matrix, given by columns, times the vector x[0], x[x_stride], ...
HARRIER_DEVICE void multiply_rows(const DevicePartition& partition, const double* rows, const double* x, int x_stride,
                                  double (&sums)[kRows]) {
  HARRIER_UNROLL
  for (double& sum : sums) sum = 0;
  const auto add_column = [&](std::ptrdiff_t j) {
    const Pair* column = reinterpret_cast<const Pair*>(rows + j * partition.layout.stride);
    const double factor = x[j * x_stride];
    HARRIER_UNROLL
    for (int r = 0; r < kRows; r += 2) {
      const Pair pair = column[r / 2];
      sums[r] = fma(pair.first, factor, sums[r]);
      sums[r + 1] = fma(pair.second, factor, sums[r + 1]);
    }
  };
  int j = 0;
  for (; j + 4 <= partition.states; j += 4) {
    HARRIER_UNROLL
    for (int step = 0; step < 4; ++step) add_column(j + step);
  }
  for (; j < partition.states; ++j) add_column(j);
}

/// Row k of exp(B time) - I: its diagonal entry, and the one in the column of k's conjugate.
HARRIER_DEVICE Pair decay_row(double eigenvalue, double imaginary, double time) {
  const double decay = expm1(eigenvalue * time);
  if (imaginary == 0) return {decay, 0};
  const double half = sin(imaginary * time / 2);
  return {decay * cos(imaginary * time) - 2 * half * half, (decay + 1) * sin(imaginary * time)};
}

/// Each table is P(t) times the vector of every code. The grid is (table, category, group of codes).
HARRIER_KERNEL(kMaxBlockThreads) make_tables(const Arguments arguments) {
  HARRIER_SHARED double x[kColumnValues];
  HARRIER_SHARED Pair decay[kMaxStates];
  const DevicePartition& partition = arguments.partition;
  const ProcessLayout& layout = partition.layout;
  const Grid block = block_index();
  const Operation& operation = arguments.operations[block.x / kTablesPerOperation];
  const int branch = block.x % kTablesPerOperation;
  const Operand& child = branch == 1 ? operation.left : operation.right;
  if (branch == 0 ? operation.destination == kNoSlot : child.slot != kNoSlot) return;
  const double time = (branch == 0 ? operation.length : child.length) * partition.process[layout.rates + block.y];
  const double* imaginary = partition.process + layout.imaginary;
  const int first_code = block.z * arguments.columns;

  each_thread([&](int thread) {
    for (int k = thread; k < partition.states; k += block_threads()) {
      decay[k] = decay_row(partition.process[layout.eigenvalues + k], imaginary[k], time);
    }
  });
  each_thread([&](int thread) {
    const int column = thread % arguments.columns;
    if (first_code + column >= partition.codes) return;
    const double* z = partition.process + (layout.code_coordinates + (first_code + column) * layout.stride);
    for (int k = thread / arguments.columns; k < partition.states; k += block_threads() / arguments.columns) {
      const int conjugate = imaginary[k] == 0 ? k : imaginary[k] > 0 ? k + 1 : k - 1;
      x[k * arguments.columns + column] = decay[k].first * z[k] + decay[k].second * z[conjugate];
    }
  });
  each_thread([&](int thread) {
    const Place place(thread, arguments.columns);
    if (first_code + place.column >= partition.codes) return;
    const int offset = (first_code + place.column) * layout.stride;
    for (int row = place.first_row; row < layout.stride; row += place.row_step) {
      double sums[kRows];
      multiply_rows(partition, partition.process + layout.eigenvectors + row, x + place.column, arguments.columns,
                    sums);
      HARRIER_UNROLL
      for (int r = 0; r < kRows; ++r) {
        const double entry = sums[r] + partition.process[layout.code_vectors + offset + row + r];
        arguments.table(block.x, block.y)[offset + row + r] = entry < 0 ? 0 : entry;
      }
    }
  });
}

/// One pattern of a child in one category.
struct Child {
  const double* values;
  std::size_t stride;
  int exponent;
};

HARRIER_DEVICE Child find_child(const Arguments& arguments, const Operand& operand, int table, int category,
                                int pattern) {
  const DevicePartition& partition = arguments.partition;
  if (operand.slot == kNoSlot) {
    const std::ptrdiff_t code = partition.tip(operand.tip, pattern);
    return {arguments.table(table, category) + code * partition.layout.stride, 1, 0};
  }
  return {partition.values + partition.value_index(operand.slot, category, 0, pattern),
          static_cast<std::size_t>(partition.padded_patterns),
          partition.exponents[partition.exponent_index(operand.slot, category, pattern)]};
}

/// Multiplies the children into this thread's rows of the column x, and returns the largest product.
HARRIER_DEVICE double multiply_children(const Arguments& arguments, const Child& left, const Child& right,
                                        const Place& place, double* x) {
  const int states = arguments.partition.states;
  double largest = 0;
  for (int row = place.first_row; row < states; row += place.row_step) {
    double products[kRows];
    HARRIER_UNROLL
    for (int r = 0; r < kRows; ++r) {
      const int s = row + r < states ? row + r : row;
      products[r] = left.values[s * left.stride] * right.values[s * right.stride];
    }
    HARRIER_UNROLL
    for (int r = 0; r < kRows; ++r) {
      x[(row + r) * arguments.columns + place.column] = products[r];
      largest = fmax(largest, products[r]);
    }
  }
  return largest;
}

HARRIER_DEVICE void store_root(const Arguments& arguments, const double* x, int exponent, int category, int pattern) {
  const DevicePartition& partition = arguments.partition;
  double sum = 0;
  for (std::ptrdiff_t s = 0; s < partition.states; ++s) {
    sum = fma(partition.process[partition.layout.frequencies + s], x[s * arguments.columns], sum);
  }
  const std::size_t index = partition.exponent_index(0, category, pattern);
  arguments.site_values[index] = sum * partition.process[partition.layout.weights + category];
  arguments.site_exponents[index] = exponent;
}

/// Categories are scaled apart, so they meet only at the root. The grid is (group of patterns, category).
HARRIER_KERNEL(kMaxBlockThreads) prune(const Arguments arguments) {
  HARRIER_SHARED double x[kColumnValues];
  HARRIER_SHARED int largest_exponents[kMaxBlockThreads];
  const DevicePartition& partition = arguments.partition;
  const int category = block_index().y;
  const int first_pattern = block_index().x * arguments.columns;
  PerThread<int> inherited{};

  for (int index = 0; index < arguments.operation_count; ++index) {
    const Operation operation = arguments.operations[index];
    const int table = kTablesPerOperation * index;
    each_thread([&](int thread) {
      const Place place(thread, arguments.columns);
      const Child left = find_child(arguments, operation.left, table + 1, category, first_pattern + place.column);
      const Child right = find_child(arguments, operation.right, table + 2, category, first_pattern + place.column);
      largest_exponents[thread] = exponent_of(multiply_children(arguments, left, right, place, x));
      inherited[thread] = left.exponent + right.exponent;
    });
    each_thread([&](int thread) {
      const Place place(thread, arguments.columns);
      const int pattern = first_pattern + place.column;
      if (operation.destination == kNoSlot) {
        if (place.first_row == 0) store_root(arguments, x + place.column, inherited[thread], category, pattern);
        return;
      }
      int exponent = largest_exponents[place.column];
      for (int other = place.column; other < block_threads(); other += arguments.columns) {
        if (largest_exponents[other] > exponent) exponent = largest_exponents[other];
      }
      for (int row = place.first_row; row < partition.states; row += place.row_step) {
        double sums[kRows];
        multiply_rows(partition, arguments.table(table, category) + row, x + place.column, arguments.columns, sums);
        HARRIER_UNROLL
        for (int r = 0; r < kRows; ++r) {
          if (row + r >= partition.states) continue;
          partition.values[partition.value_index(operation.destination, category, row + r, pattern)] =
              sums[r] * power_of_two(-exponent);
        }
      }
      if (place.first_row == 0) {
        partition.exponents[partition.exponent_index(operation.destination, category, pattern)] =
            inherited[thread] + exponent;
      }
    });
  }
}

/// A block of kTile threads for each tile.
HARRIER_KERNEL(kTile) sum_sites(const Arguments arguments) {
  HARRIER_SHARED double terms[kTile];
  const DevicePartition& partition = arguments.partition;
  each_thread([&](int thread) {
    const int pattern = block_index().x * kTile + thread;
    terms[thread] =
        weighted_log_likelihood(partition.weights[pattern],
                                partition.process[partition.layout.invariant + partition.invariant_classes[pattern]],
                                arguments.site_values + pattern, arguments.site_exponents + pattern,
                                partition.categories, partition.padded_patterns);
  });
  each_thread([&](int thread) {
    if (thread == 0) partition.tile_sums[block_index().x] = sum_tile(terms);
  });
}

}  // namespace harrier::gpu::any_state
// NOLINTEND(modernize-avoid-c-arrays)
