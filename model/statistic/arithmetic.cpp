#include "model/statistic/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace harrier {

Aggregate::Aggregate(std::vector<Statistic*> operands, Options options)
    : operands_(std::move(operands)),
      options_(std::move(options)),
      values_(options_.of_all_elements ? 1 : operands_.front()->size()) {
  for (Statistic* operand : operands_) use(*operand);
}

void Aggregate::compute(Transaction& transaction) {
  transaction.save(values_);
  std::fill(values_.begin(), values_.end(), options_.kind == Kind::kSum ? 0 : 1);
  const auto include = [&](int position, double x) {
    double& result = values_[position % size()];
    result = options_.kind == Kind::kSum ? result + x : result * x;
  };
  for (const Statistic* operand : operands_) {
    for (int index = 0; index < operand->size(); ++index) {
      include(index, options_.absolute ? std::abs(operand->value(index)) : operand->value(index));
    }
  }
  for (int position = 0; position < size() && !options_.constants.empty(); ++position) {
    include(position, options_.constants[position % size_of(options_.constants)]);
  }
}

}  // namespace harrier
