#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/genetic_code.h"

namespace harrier {

/// A character of an alignment. Codes below the state count are the states; the others stand for sets of them.
using Code = std::uint8_t;

/// An alphabet of states with its ambiguity codes.
class DataType {
 public:
  /// A, C, G, T (or U) and the IUPAC codes.
  static DataType nucleotides();
  /// The twenty amino acids in the order of their letters, with B and Z.
  static DataType amino_acids();
  /// The sense codons of a genetic code, in alphabetical order.
  static DataType codons(const GeneticCode& code);

  const std::string& name() const { return name_; }
  int state_count() const { return state_count_; }
  int code_count() const { return static_cast<int>(states_.size()); }
  bool is_state(Code code) const { return code < state_count_; }
  /// The states that a code allows.
  const std::vector<int>& states(Code code) const { return states_[code]; }
  Code unknown() const { return unknown_; }
  Code gap() const { return gap_; }
  /// The code of a one-letter character, in either case.
  Code code_of(char character) const { return codes_[static_cast<unsigned char>(character)]; }
  /// Set for codons.
  const std::optional<GeneticCode>& genetic_code() const { return genetic_code_; }

  bool operator==(const DataType& other) const { return name_ == other.name_; }

 private:
  DataType(std::string name, int state_count);
  DataType(std::string name, std::string_view letters);
  Code add_code(std::vector<int> states);
  void name_code(char letter, Code code);
  void add_ambiguity(char letter, std::string_view meaning);

  std::string name_;
  int state_count_;
  std::vector<std::vector<int>> states_;
  Code unknown_ = 0;
  Code gap_ = 0;
  std::array<Code, 256> codes_{};
  std::optional<GeneticCode> genetic_code_;
};

}  // namespace harrier
