#pragma once

// What several families of builders need.

#include <fmt/core.h>

#include <memory>
#include <string>
#include <vector>

#include "core/data_type.h"
#include "io/xml/context.h"
#include "io/xml/element_table.h"

namespace harrier::xml {

struct Taxon {
  static constexpr std::string_view kNoun = "a taxon";
  std::string name;
};

struct TaxonList {
  std::vector<std::string> names;
};

/// The names under an element, once each: its taxa, and those of its taxon lists and alignments.
std::vector<std::string> taxon_names(Element& element);

/// A taxon's height from its date, or 0 if it has none.
double tip_height(const std::string& taxon, const Context& context);

/// The type named by the attributes dataType and geneticCode.
DataType read_data_type(Element& element);

/// The parameter in a wrapper, which must have `size` values. A wrapper may also hold a bare number.
Parameter& parameter_in(Element& wrapper, Context& context, int size = 1);
/// Null if the element has no such wrapper.
Parameter* optional_parameter(Element& element, std::string_view wrapper, Context& context);

/// Gives a variable `size` values, any new ones copied from its first.
void resize(Variable& variable, int size, Element& element, Context& context);

/// Schedules an operator with the element's weight, autoOptimize and targetAcceptance. `name` is the one BEAST
/// uses, by which tuning is found in its state files.
Object add_move(Element& element, Context& context, std::string name, std::unique_ptr<Operator> proposal,
                const std::vector<Node*>& operated);

/// What BEAST calls a parameter in an operator's name.
std::string operand_name(const Parameter& parameter);

/// The attribute scaleFactor, which lies strictly between 0 and 1.
double read_scale_factor(Element& element, std::optional<double> fallback = {});

}  // namespace harrier::xml
