#include "model/substitution/codon_model.h"

#include <algorithm>

namespace harrier {

GoldmanYangModel::GoldmanYangModel(const GeneticCode& code, Parameter& frequencies, Parameter& omega, Parameter& kappa)
    : SubstitutionModel(frequencies),
      omega_(use(bounded(omega, kNonNegative))),
      kappa_(use(bounded(kappa, kNonNegative))) {
  const std::vector<int> triplets = code.sense_triplets();
  for (auto from = triplets.begin(); from != triplets.end(); ++from) {
    for (auto to = from + 1; to != triplets.end(); ++to) {
      int differences = 0;
      bool transition = false;
      for (const int shift : {0, 2, 4}) {
        const int difference = ((*from ^ *to) >> shift) & 3;
        differences += difference != 0 ? 1 : 0;
        transition = transition || difference == 2;  // A = 0 with G = 2, and C = 1 with T = 3.
      }
      changes_.push_back({differences == 1, transition, code.translate(*from) != code.translate(*to)});
    }
  }
}

void GoldmanYangModel::fill_rates(std::span<double> rates) const {
  std::transform(changes_.begin(), changes_.end(), rates.begin(), [&](Change change) {
    if (!change.possible) return 0.0;
    return (change.transition ? kappa_.value(0) : 1) * (change.replacement ? omega_.value(0) : 1);
  });
}

}  // namespace harrier
