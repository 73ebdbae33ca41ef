#pragma once

#include <string>
#include <vector>

#include "io/xml/element.h"

namespace harrier::xml {

struct Document {
  Element root;
  /// The comments before the root and at its start, where BEAUti signs its work.
  std::vector<std::string> header_comments;
};

/// Parses well-formed XML within the limits. Entities are never declared, expanded or fetched. `file` names the
/// text in messages, and must outlive the elements. Throws InputError.
Document parse_document(const std::string& text, const std::string& file);

}  // namespace harrier::xml
