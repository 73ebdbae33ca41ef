#pragma once

#include <span>
#include <vector>

#include "model/parameter.h"
#include "model/substitution/eigensystem.h"

namespace harrier {

/// A reversible Markov process on states: Q_ij = r_ij pi_j, with one expected substitution in unit time.
class SubstitutionModel : public Node {
 public:
  int state_count() const { return size_of(frequencies_); }
  std::span<const double> frequencies() const { return frequencies_; }
  const Eigensystem& eigensystem() const { return eigensystem_; }
  /// False if the parameters give no rate matrix, as when all rates are 0.
  bool is_usable() const { return usable_; }

  void compute(Transaction& transaction) final;

 protected:
  explicit SubstitutionModel(Parameter& frequencies);

 private:
  /// Writes the upper triangle of r by rows.
  virtual void fill_rates(std::span<double> rates) const = 0;

  Parameter& frequency_parameter_;
  std::vector<double> frequencies_;
  std::vector<double> rates_;
  ReversibleSolver solver_;
  Eigensystem eigensystem_;
  bool usable_ = false;
};

}  // namespace harrier
