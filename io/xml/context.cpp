#include "io/xml/context.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/limits.h"
#include "model/statistic/tree_statistics.h"
#include "model/tree_prior/tree_events.h"

namespace harrier::xml {

void Context::notice(const Element& element, std::string_view message) {
  if (!noticed_.insert(element.tag() + std::string(message)).second) return;
  analysis.notices.push_back(fmt::format("{}: {}", element.place(), message));
}

bool Context::reproduce_defect(const Element& element, std::initializer_list<Release> releases, std::string_view does) {
  const Dialect dialect = analysis.dialect;
  if (std::count(releases.begin(), releases.end(), dialect.release) == 0) return false;
  if (dialect.reproduce_defects) return true;
  notice(element, fmt::format("BEAST {0} {1}. Harrier computes the model as written, so its results will differ; "
                              "--beast-version {0} reproduces BEAST's",
                              release_name(dialect.release), does));
  return false;
}

void Context::claim_values(const Element& element, std::int64_t count) {
  if (count > limits::kDimension) element.fail(fmt::format("has more than the limit of {} values", limits::kDimension));
  if ((values_ += count) > limits::kValues) {
    element.fail(fmt::format("takes the model past the limit of {} values in all", limits::kValues));
  }
}

void Context::claim_characters(const Element& element, std::int64_t count) {
  if ((characters_ += count) > limits::kCharacters) {
    element.fail(fmt::format("takes the sequence data past the limit of {} characters in all", limits::kCharacters));
  }
}

Variable& Context::constant(double value) { return add<Variable>(std::vector{value}); }

TreeEvents& Context::events_of(TreeModel& tree) {
  TreeEvents*& events = events_[&tree];
  if (events == nullptr) events = &add<TreeEvents>(tree);
  return *events;
}

TreeLength& Context::length_of(TreeModel& tree) {
  TreeLength*& length = lengths_[&tree];
  if (length == nullptr) length = &add<TreeLength>(tree);
  return *length;
}

}  // namespace harrier::xml
