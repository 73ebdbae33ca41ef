#pragma once

#include <optional>
#include <vector>

#include "mcmc/operator.h"
#include "model/parameter.h"

namespace harrier {

/// x' = L + s (x - L) about the element's lower bound L, for one element or for each with its own s. H = -log s.
/// On a node height, L is the higher child.
class ScaleOperator final : public Operator {
 public:
  ScaleOperator(Parameter& parameter, double scale_factor, bool every_element)
      : Operator({Tuning::Kind::kScaleFactor, scale_factor}), parameter_(parameter), every_element_(every_element) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  double scale_element(int index, Random& random, Transaction& transaction);

  Parameter& parameter_;
  bool every_element_;
};

/// Multiplies every element of `up` by one s and divides those of `down` by it. H = (up - down - 2) log s.
class UpDownOperator final : public Operator {
 public:
  /// `degrees_of_freedom` stands for up - down where some elements are tied to others.
  UpDownOperator(std::vector<Parameter*> up, std::vector<Parameter*> down, Tuning scale_factor,
                 std::optional<int> degrees_of_freedom = {})
      : Operator(scale_factor), up_(std::move(up)), down_(std::move(down)), degrees_of_freedom_(degrees_of_freedom) {}

  double propose(Random& random, Transaction& transaction) override;

 private:
  std::vector<Parameter*> up_;
  std::vector<Parameter*> down_;
  std::optional<int> degrees_of_freedom_;
};

}  // namespace harrier
