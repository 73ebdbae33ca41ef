#include "io/newick.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace harrier {
namespace {

/// Reads without recursion, since a ladder of 100,000 tips is as many levels deep.
class NewickParser {
 public:
  explicit NewickParser(std::string_view text) : text_(text) {}

  Tree parse() {
    do {
      while (accept('(')) open_.push_back(size_of(subtrees_));
      const std::string name = label();
      if (name.empty()) fail("a taxon name");
      subtrees_.push_back(add_item({.name = name}));
      while (!open_.empty() && accept(')')) close_group();
    } while (!open_.empty() && accept(','));
    if (!open_.empty()) fail("a comma or a closing bracket");
    accept(';');
    if (peek() != '\0') fail("the end of the tree");
    return build();
  }

 private:
  struct Item {
    std::string name{};
    std::vector<int> children{};
    double length = 0;
  };

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("expected {} in the tree, but found {}", expected,
                                 text_.empty() ? "its end" : in_quotes(text_.substr(0, 30))));
  }

  char peek() {
    for (text_ = trim(text_); text_.starts_with('['); text_ = trim(text_.substr(text_.find(']') + 1))) {
      if (text_.find(']') == std::string_view::npos) fail("a comment with a closing ]");
    }
    return text_.empty() ? '\0' : text_.front();
  }

  bool accept(char symbol) {
    if (peek() != symbol) return false;
    text_.remove_prefix(1);
    return true;
  }

  std::string label() {
    const char quote = peek();
    if (quote != '\'' && quote != '"') {
      const std::string_view word = text_.substr(0, text_.find_first_of("(),:;["));
      text_.remove_prefix(word.size());
      return std::string(trim(word));
    }
    std::string name;
    while (true) {
      const std::size_t end = text_.find(quote, 1);
      if (end == std::string_view::npos) fail("a name with a closing quote");
      name += text_.substr(1, end - 1);
      text_.remove_prefix(end + 1);
      if (!text_.starts_with(quote)) return name;
      name += quote;
    }
  }

  int add_item(Item item) {
    if (accept(':')) {
      const std::string_view rest = text_;
      const std::optional<double> length = parse_number(label());
      if (!length || *length < 0 || std::isinf(*length)) {
        text_ = rest;
        fail("a branch length of 0 or more");
      }
      item.length = *length;
    }
    items_.push_back(std::move(item));
    return size_of(items_) - 1;
  }

  void close_group() {
    Item group{.children = {subtrees_.begin() + open_.back(), subtrees_.end()}};
    subtrees_.resize(open_.back());
    open_.pop_back();
    label();
    subtrees_.push_back(add_item(std::move(group)));
  }

  Tree build() const {
    std::vector<double> depths(items_.size());
    for (int index = size_of(items_) - 1; index >= 0; --index) {
      for (const int child : items_[index].children) depths[child] = depths[index] + items_[child].length;
    }
    const double deepest = *std::max_element(depths.begin(), depths.end());
    TreeBuilder builder;
    std::vector<int> nodes;
    for (int index = 0; index < size_of(items_); ++index) {
      const Item& item = items_[index];
      const double height = deepest - depths[index];
      int node = item.children.empty() ? builder.add_tip(item.name, height) : nodes[item.children.front()];
      for (int next = 1; next < size_of(item.children); ++next) {
        node = builder.join(node, nodes[item.children[next]], height);
      }
      nodes.push_back(node);
    }
    return builder.finish();
  }

  std::string_view text_;
  std::vector<Item> items_;    ///< Children before parents.
  std::vector<int> subtrees_;  ///< Items that have no parent yet.
  std::vector<int> open_;      ///< For each open bracket, where its subtrees begin.
};

}  // namespace

Tree parse_newick(std::string_view text) { return NewickParser(text).parse(); }

std::string quote_name(std::string_view name) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (!name.empty() && std::all_of(name.begin(), name.end(), plain)) return std::string(name);
  std::string quoted = "'";
  for (const char c : one_line(name)) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

}  // namespace harrier
