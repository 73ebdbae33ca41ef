#include <algorithm>
#include <cmath>

#include "io/elements/common.h"
#include "io/limits.h"

namespace harrier::xml {
namespace {

Object build_parameter(Element& element, Context& context) {
  element.refuse({"fileName"});
  std::vector<double> values = element.numbers("value");
  if (values.empty() && !element.has("dimension")) {
    element.ignore({"lower", "upper"});  // As in BEAST: the parent is expected to shape it.
    return context.constant(1);
  }
  const int dimension = element.integer("dimension", 1, limits::kDimension, size_of(values));
  context.claim_values(element, dimension);
  if (values.size() > 1 && size_of(values) != dimension) {
    element.fail(fmt::format("has {} values but dimension {}. Make them agree", values.size(), dimension));
  }
  values.resize(dimension, values.empty() ? 0 : values[0]);

  const auto read_bound = [&](std::string_view name, double fallback) {
    const std::string text = element.string(name, "");
    const std::vector<std::string_view> words = split(text);
    if (words.size() < 2) return element.extended_number(name, fallback);
    if (!parse_number(words[0]) || std::count(words.begin(), words.end(), words[0]) != size_of(words)) {
      element.fail(
          fmt::format("{} must be one number for all the elements. Use a compoundParameter for several", name));
    }
    return *parse_number(words[0]);
  };
  const Bounds bounds{read_bound("lower", -kInfinity), read_bound("upper", kInfinity)};
  if (bounds.lower > bounds.upper || bounds.lower == kInfinity || bounds.upper == -kInfinity) {
    element.fail("no number lies between lower and upper. Correct them");
  }
  for (double& value : values) {
    if (bounds.contains(value)) continue;
    value = std::clamp(value, bounds.lower, bounds.upper);
    context.notice(element, fmt::format("{} starts outside its bounds, and is moved onto them as in BEAST",
                                        in_quotes(element.string("id", "a parameter"))));
  }
  return context.add<Variable>(std::move(values), bounds);
}

Object build_compound(Element& element, Context& context) {
  const std::vector<Parameter*> parts = element.get_all<Parameter>();
  std::int64_t size = 0;
  for (const Parameter* part : parts) size += part->size();
  context.claim_values(element, size);
  if (overlap(parts)) element.fail("holds the same value twice. Remove one");
  return context.add<CompoundParameter>(parts);
}

}  // namespace

Parameter& parameter_in(Element& wrapper, Context& context, int size) {
  const std::string_view text = trim(wrapper.text());
  const bool is_bare = wrapper.children().empty() && !text.empty();
  if (is_bare && !std::isfinite(parse_number(text).value_or(kInfinity))) {
    wrapper.fail(fmt::format("{} must be a number or a <parameter>", in_quotes(text)));
  }
  Parameter& parameter = is_bare ? context.constant(*parse_number(text)) : wrapper.get<Parameter>();
  if (parameter.size() != size) {
    wrapper.fail(fmt::format("its parameter has {} values, but needs {}. Correct it", parameter.size(), size));
  }
  return parameter;
}

Parameter* optional_parameter(Element& element, std::string_view wrapper, Context& context) {
  Element* found = element.find_wrapper(wrapper);
  return found == nullptr ? nullptr : &parameter_in(*found, context);
}

void resize(Variable& variable, int size, Element& element, Context& context) {
  if (variable.size() == size) return;
  if (variable.is_used()) {
    element.fail(fmt::format("needs {} values in {}, which an earlier element uses with {}. Give it that dimension",
                             size, in_quotes(variable.name()), variable.size()));
  }
  context.claim_values(element, size);
  std::vector<double> values(variable.values().begin(), variable.values().end());
  values.resize(size, variable.value(0));
  variable.reset(std::move(values));
}

std::vector<ElementRule> parameter_elements() {
  return {
      {"parameter", "", build_parameter, "A vector of numbers, with bounds"},
      {"compoundParameter", "", build_compound, "Several parameters as one"},
  };
}

}  // namespace harrier::xml
