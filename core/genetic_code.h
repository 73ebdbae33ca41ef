#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace harrier {

/// One of NCBI's translation tables. A triplet is 16 a + 4 b + c, with A, C, G, T as 0 .. 3.
class GeneticCode {
 public:
  static constexpr int kTripletCount = 64;

  /// The code with this name in BEAST XML, such as "universal" or "vertebrateMitochondrial".
  static std::optional<GeneticCode> named(std::string_view name);
  static std::vector<std::string_view> names();

  std::string_view name() const { return name_; }
  /// The one-letter amino acid, or '*' for a stop codon.
  char translate(int triplet) const { return amino_acids_[triplet]; }
  /// The triplets that are not stop codons, in order. These are the states of a codon model.
  std::vector<int> sense_triplets() const;

 private:
  GeneticCode(std::string_view name, std::string_view reassignments);

  std::string_view name_;
  std::string amino_acids_;
};

}  // namespace harrier
