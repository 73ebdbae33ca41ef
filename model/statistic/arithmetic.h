#pragma once

#include <string>
#include <vector>

#include "core/numbers.h"
#include "model/statistic/statistic.h"

namespace harrier {

/// The sum or product of statistics: of all their elements, or position by position.
class Aggregate final : public Statistic {
 public:
  enum class Kind { kSum, kProduct };
  struct Options {
    Kind kind;
    bool of_all_elements;           ///< Otherwise the operands have equal sizes, and so has the result.
    bool absolute;                  ///< Takes each element's absolute value.
    std::vector<double> constants;  ///< A further operand: none, one value, or one for each position.
  };

  Aggregate(std::vector<Statistic*> operands, Options options);

  int size() const override { return size_of(values_); }
  double value(int index) const override { return values_[index]; }
  void compute(Transaction& transaction) override;

 private:
  std::vector<Statistic*> operands_;
  Options options_;
  std::vector<double> values_;
};

/// Some of a statistic's elements, under their own headings.
class Selection final : public Statistic {
 public:
  Selection(Statistic& whole, std::vector<int> indices) : whole_(use(whole)), indices_(std::move(indices)) {}

  int size() const override { return size_of(indices_); }
  double value(int index) const override { return whole_.value(indices_[index]); }
  std::string label(int index) const override { return whole_.label(indices_[index]); }

 private:
  Statistic& whole_;
  std::vector<int> indices_;
};

}  // namespace harrier
