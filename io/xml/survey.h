#pragma once

#include "io/xml/element_table.h"

namespace harrier::xml {

/// The pass before building. Marks the wrappers, and throws one InputError that lists every unsupported element,
/// dangling idref and repeated id.
void survey(Element& root, const ElementTable& table);

}  // namespace harrier::xml
