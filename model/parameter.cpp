#include "model/parameter.h"

#include <algorithm>

namespace harrier {

bool Parameter::within_bounds() const {
  for (int index = 0; index < size(); ++index) {
    if (!within_bounds(index)) return false;
  }
  return true;
}

Variable::Variable(std::vector<double> values, Bounds bounds)
    : values_(std::move(values)), bounds_(bounds), changed_elements_(size_of(values_)) {}

std::string Variable::label(int index) const {
  return index < size_of(suffixes_) ? name() + "." + suffixes_[index] : Parameter::label(index);
}

void Variable::set(int index, double value, Transaction& transaction) {
  transaction.mark_changed(*this);
  transaction.set(values_[index], value);
  changed_elements_.insert(index);
}

void Variable::reset(std::vector<double> values) {
  values_ = std::move(values);
  changed_elements_ = IndexSet(size());
}

CompoundParameter::CompoundParameter(std::span<Parameter* const> parts) {
  for (Parameter* part : parts) {
    use(*part);
    if (const auto* nested = dynamic_cast<const CompoundParameter*>(part)) {
      elements_.insert(elements_.end(), nested->elements_.begin(), nested->elements_.end());
      continue;
    }
    for (int index = 0; index < part->size(); ++index) elements_.push_back({part, index});
  }
}

void CompoundParameter::restrict_to(Bounds bounds) {
  for (const Element& element : elements_) element.part->restrict_to(bounds);
}

bool overlap(std::span<Parameter* const> parameters) {
  std::vector<std::pair<const Node*, int>> places;
  for (const Parameter* parameter : parameters) {
    for (int index = 0; index < parameter->size(); ++index) places.push_back(parameter->storage(index));
  }
  std::sort(places.begin(), places.end());
  return std::adjacent_find(places.begin(), places.end()) != places.end();
}

}  // namespace harrier
