#pragma once

#include <vector>

#include "core/genetic_code.h"
#include "model/substitution/substitution_model.h"

namespace harrier {

/// Goldman and Yang (1994). Codons that differ at one position exchange at rate 1, times kappa for a transition
/// and omega for a change of amino acid. Time is in substitutions a codon.
class GoldmanYangModel final : public SubstitutionModel {
 public:
  GoldmanYangModel(const GeneticCode& code, Parameter& frequencies, Parameter& omega, Parameter& kappa);

 private:
  struct Change {
    bool possible;
    bool transition;
    bool replacement;
  };

  void fill_rates(std::span<double> rates) const override;

  Parameter& omega_;
  Parameter& kappa_;
  std::vector<Change> changes_;
};

}  // namespace harrier
