#include "io/xml/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/numbers.h"

namespace harrier::xml {

std::string Element::place() const { return fmt::format("{}:{}: <{}>", *file_, line_, tag_.substr(0, 100)); }

void Element::fail(std::string_view message) const { throw InputError(fmt::format("{}: {}", place(), message)); }

void Element::fail_missing(std::string_view what) const { fail(fmt::format("needs {} inside it. Add one", what)); }

void Element::fail_value(std::string_view name, std::string_view expected) {
  fail(fmt::format("{}={} must be {}", name, in_quotes(string(name)), expected));
}

bool Element::has(std::string_view name) const {
  return std::any_of(attributes_.begin(), attributes_.end(), [&](const Attribute& each) { return each.name == name; });
}

std::optional<std::string> Element::optional_string(std::string_view name) {
  for (Attribute& attribute : attributes_) {
    if (attribute.name != name) continue;
    attribute.read = true;
    return attribute.value;
  }
  return std::nullopt;
}

std::string Element::string(std::string_view name, std::optional<std::string_view> fallback) {
  if (!has(name) && !fallback) fail(fmt::format("needs the attribute {}. Add it", name));
  return optional_string(name).value_or(std::string(fallback.value_or("")));
}

double Element::extended_number(std::string_view name, std::optional<double> fallback) {
  if (!has(name) && fallback) return *fallback;
  const std::optional<double> value = parse_number(string(name));
  if (!value) fail_value(name, "a number, such as 0.5 or 1.0E-3");
  return *value;
}

double Element::number(std::string_view name, std::optional<double> fallback) {
  const double value = extended_number(name, fallback);
  if (has(name) && std::isinf(value)) fail_value(name, "finite");
  return value;
}

double Element::positive(std::string_view name, std::optional<double> fallback) {
  const double value = number(name, fallback);
  if (has(name) && value <= 0) fail_value(name, "above 0");
  return value;
}

std::vector<double> Element::numbers(std::string_view name) {
  const std::string list = string(name, "");
  std::vector<double> values;
  for (const std::string_view word : split(list)) {
    const std::optional<double> value = parse_number(word);
    if (!value || std::isinf(*value)) fail_value(name, "a number such as 0.5, or several with spaces between");
    values.push_back(*value);
  }
  if (has(name) && values.empty()) fail_value(name, "a number");
  return values;
}

std::int64_t Element::long_integer(std::string_view name, std::int64_t least, std::int64_t most,
                                   std::optional<std::int64_t> fallback) {
  if (!has(name) && fallback) return *fallback;
  const std::optional<std::int64_t> value = parse_integer(string(name));
  if (!value || *value < least || *value > most) {
    fail_value(name, fmt::format("a whole number from {} to {}", least, most));
  }
  return *value;
}

int Element::integer(std::string_view name, int least, int most, std::optional<int> fallback) {
  return static_cast<int>(long_integer(name, least, most, fallback));
}

bool Element::flag(std::string_view name, bool fallback) {
  return has(name) ? choose(name, {"true", "false"}) == 0 : fallback;
}

int Element::choose(std::string_view name, const std::vector<std::string_view>& words) {
  const std::string given = lower_case(trim(string(name, words.front())));
  for (int index = 0; index < size_of(words); ++index) {
    if (lower_case(words[index]) == given) return index;
  }
  fail_value(name, fmt::format("one of: {}", fmt::join(words, ", ")));
}

void Element::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) optional_string(name);
}

void Element::refuse(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (lower_case(trim(string(name, "false"))) == "false") continue;
    fail(fmt::format("{}={} is not supported. Remove it if the model does not need it", name, in_quotes(string(name))));
  }
}

Element* Element::find_wrapper(std::string_view name) {
  for (Element& child : children_) {
    if (!child.is_wrapper_ || child.tag_ != name) continue;
    child.read_ = true;
    return &child;
  }
  return nullptr;
}

Element& Element::wrapper(std::string_view name) {
  Element* found = find_wrapper(name);
  if (found == nullptr) fail_missing(fmt::format("<{}>", name));
  return *found;
}

std::vector<Element*> Element::wrappers(std::string_view name) {
  std::vector<Element*> found;
  for (Element& child : children_) {
    if (child.is_wrapper_ && child.tag_ == name) found.emplace_back(&child)->read_ = true;
  }
  return found;
}

std::vector<std::string> Element::unread_attributes() const {
  std::vector<std::string> names;
  for (const Attribute& attribute : attributes_) {
    if (!attribute.read) names.push_back(attribute.name);
  }
  return names;
}

}  // namespace harrier::xml
