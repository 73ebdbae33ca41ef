#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/tree.h"

namespace harrier {

/// The records of a state file saved by BEAST.
struct BeastStateFile {
  struct ParameterRecord {
    std::string place;  ///< "file:line"
    std::string name;
    std::vector<double> values;
  };
  struct OperatorRecord {
    std::string name;
    std::int64_t accepted;
    std::int64_t rejected;
    std::optional<double> theta;
    std::int64_t adaptations;
  };
  struct TreeRecord {
    std::string place;
    std::string name;
    Tree tree;                                       ///< With BEAST's tip numbers, and the root last.
    std::vector<std::vector<double>> branch_values;  ///< [column][node]
  };

  std::int64_t state = 0;
  double log_density = 0;
  std::vector<ParameterRecord> parameters;
  std::vector<OperatorRecord> operators;
  std::vector<TreeRecord> trees;
};

/// Throws InputError, naming the line.
BeastStateFile parse_beast_state(const std::string& text, const std::string& file);

}  // namespace harrier
