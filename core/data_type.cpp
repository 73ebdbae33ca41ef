#include "core/data_type.h"

#include <numeric>
#include <utility>

#include "core/numbers.h"

namespace harrier {

DataType::DataType(std::string name, int state_count) : name_(std::move(name)), state_count_(state_count) {
  std::vector<int> all(state_count);
  std::iota(all.begin(), all.end(), 0);
  for (const int state : all) add_code({state});
  unknown_ = add_code(all);
  gap_ = add_code(all);
  codes_.fill(gap_);
  codes_['?'] = unknown_;
}

DataType::DataType(std::string name, std::string_view letters) : DataType(std::move(name), size_of(letters)) {
  for (char letter = 'A'; letter <= 'Z'; ++letter) name_code(letter, unknown_);
  for (int state = 0; state < state_count_; ++state) name_code(letters[state], static_cast<Code>(state));
}

Code DataType::add_code(std::vector<int> states) {
  states_.push_back(std::move(states));
  return static_cast<Code>(states_.size() - 1);
}

void DataType::name_code(char letter, Code code) { codes_[letter] = codes_[letter - 'A' + 'a'] = code; }

void DataType::add_ambiguity(char letter, std::string_view meaning) {
  std::vector<int> states;
  for (const char state : meaning) states.push_back(code_of(state));
  name_code(letter, add_code(states));
}

DataType DataType::nucleotides() {
  DataType type("nucleotide", "ACGT");
  type.name_code('U', type.code_of('T'));
  for (const std::string_view entry :
       {"R=AG", "Y=CT", "M=AC", "W=AT", "S=CG", "K=GT", "B=CGT", "D=AGT", "H=ACT", "V=ACG", "N=ACGT"}) {
    type.add_ambiguity(entry[0], entry.substr(2));
  }
  return type;
}

DataType DataType::amino_acids() {
  constexpr std::string_view kLetters = "ACDEFGHIKLMNPQRSTVWY";
  DataType type("amino acid", kLetters);
  type.add_ambiguity('B', "DN");
  type.add_ambiguity('Z', "EQ");
  type.add_ambiguity('X', kLetters);
  return type;
}

DataType DataType::codons(const GeneticCode& code) {
  DataType type("codon-" + std::string(code.name()), size_of(code.sense_triplets()));
  type.genetic_code_ = code;
  return type;
}

}  // namespace harrier
