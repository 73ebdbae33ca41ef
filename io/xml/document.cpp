#include "io/xml/document.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>

#include "core/error.h"
#include "io/limits.h"

namespace harrier::xml {
namespace {

[[noreturn]] void fail_at(const std::string& text, std::size_t offset, const std::string& file, std::string_view why) {
  const auto line = 1 + std::count(text.data(), text.data() + std::min(offset, text.size()), '\n');
  throw InputError(fmt::format("{}:{}: {}", file, line, why));
}

/// Counts a tag's attributes, and returns where it ends.
std::size_t scan_tag(const std::string& text, std::size_t position, int& attributes) {
  while ((position = text.find_first_of("\"'>", position)) != std::string::npos && text[position] != '>') {
    ++attributes;
    position = text.find(text[position], position + 1);
    if (position != std::string::npos) ++position;
  }
  return position;
}

/// Passes a comment or a CDATA section, which may hold anything, or just the start of another declaration.
std::size_t skip_markup(const std::string& text, std::size_t position) {
  const std::string_view rest = std::string_view(text).substr(position);
  if (rest.starts_with("<!--")) return text.find("-->", position);
  return rest.starts_with("<![CDATA[") ? text.find("]]>", position) : position + 1;
}

/// One quick pass before the parser, whose time is quadratic in an element's attributes and whose messages do not
/// tell a cut-off file from a mistyped one. Returns how many elements are still open at the end.
int check_limits(const std::string& text, const std::string& file) {
  int elements = 0;
  int depth = 0;
  for (std::size_t at = text.find('<'); at != std::string::npos; at = text.find('<', at)) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::size_t start = at;
    if (rest.starts_with("<!ENTITY")) {
      fail_at(text, at, file, "entity declarations are not supported. Write out the entity's text where it is used");
    }
    if (rest.starts_with("<!") || rest.starts_with("<?")) {
      at = skip_markup(text, at);
    } else {
      int attributes = 0;
      at = scan_tag(text, at, attributes);
      if (attributes > limits::kAttributes) {
        fail_at(text, start, file, fmt::format("an element has more than {} attributes", limits::kAttributes));
      }
      if (at == std::string::npos) return depth + 1;
      depth += rest.starts_with("</") ? -1 : text[at - 1] == '/' ? 0 : 1;
    }
    if (depth > limits::kNesting) {
      fail_at(text, start, file, fmt::format("elements are nested more than {} deep", limits::kNesting));
    }
    if (!rest.starts_with("</") && ++elements > limits::kElements) {
      fail_at(text, start, file, fmt::format("the file has more than {} elements", limits::kElements));
    }
  }
  return depth;
}

std::string explain(const tinyxml2::XMLDocument& document, bool looks_cut_off) {
  const std::string_view detail = document.ErrorStr();
  const std::size_t name = detail.find("name=");
  const std::string element =
      name == std::string_view::npos ? "" : fmt::format("<{}>: ", one_line(detail.substr(name + 5, 60)));
  if (looks_cut_off) return element + "the XML is cut off: the file ends before </beast>. Copy or write it again";
  switch (document.ErrorID()) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT:
      return "the file is empty. Give a BEAST XML analysis";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
      return element + "malformed XML: this element is not closed by a matching tag";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
      return element + "malformed XML: an attribute is repeated, or its value is not in plain quotes";
    default:
      return element + "malformed XML: check the tags here, and that the file is BEAST XML saved as UTF-8";
  }
}

Element convert(const tinyxml2::XMLElement& source, const std::string& file) {
  Element element(file, source.GetLineNum(), source.Name());
  for (const tinyxml2::XMLAttribute* each = source.FirstAttribute(); each != nullptr; each = each->Next()) {
    element.add_attribute(each->Name(), each->Value());
  }
  for (const tinyxml2::XMLNode* node = source.FirstChild(); node != nullptr; node = node->NextSibling()) {
    if (node->ToText() != nullptr) element.add_text(node->Value());
    if (node->ToElement() != nullptr) element.children().push_back(convert(*node->ToElement(), file));
  }
  return element;
}

}  // namespace

Document parse_document(const std::string& text, const std::string& file) {
  const int open_elements = check_limits(text, file);
  tinyxml2::XMLDocument document;
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) {
    const bool cut_off =
        open_elements > 0 && text.find("<beast") != std::string::npos && text.rfind("</beast>") == std::string::npos;
    if (cut_off) fail_at(text, trim(text).size(), file, explain(document, true));
    throw InputError(fmt::format("{}:{}: {}", file, std::max(1, document.ErrorLineNum()), explain(document, false)));
  }
  const tinyxml2::XMLElement* root = document.RootElement();
  if (root == nullptr) fail_at(text, text.size(), file, "the file has no <beast> element. It may be cut off");
  if (const tinyxml2::XMLElement* extra = root->NextSiblingElement()) {
    convert(*extra, file).fail("this element stands after the end of the analysis. Move it inside <beast>");
  }
  Document result{convert(*root, file), {}};
  for (const tinyxml2::XMLNode* node : {document.FirstChild(), const_cast<tinyxml2::XMLNode*>(root->FirstChild())}) {
    for (; node != nullptr && node->ToElement() == nullptr; node = node->NextSibling()) {
      if (node->ToComment() != nullptr) result.header_comments.emplace_back(node->Value());
    }
  }
  return result;
}

}  // namespace harrier::xml
