#include "model/substitution/substitution_model.h"

#include <algorithm>

namespace harrier {

SubstitutionModel::SubstitutionModel(Parameter& frequencies)
    : frequency_parameter_(use(bounded(frequencies, kUnitInterval))),
      frequencies_(frequencies.size()),
      rates_(frequencies.size() * (frequencies.size() - 1) / 2),
      solver_(frequencies.size()),
      eigensystem_(frequencies.size()) {}

void SubstitutionModel::compute(Transaction& transaction) {
  for (std::vector<double>* cache :
       {&frequencies_, &eigensystem_.values, &eigensystem_.vectors, &eigensystem_.inverse}) {
    transaction.save(*cache);
  }
  // Empirical frequencies are 0 for a state that the data lack, but the decomposition divides by their roots.
  constexpr double kLeastFrequency = 1e-10;
  for (int state = 0; state < state_count(); ++state) {
    frequencies_[state] = std::max(kLeastFrequency, frequency_parameter_.value(state));
  }
  fill_rates(rates_);
  transaction.set(usable_, solver_.solve(rates_, frequencies_, eigensystem_));
}

}  // namespace harrier
