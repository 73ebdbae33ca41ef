#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "io/elements/common.h"
#include "io/newick.h"
#include "model/tree_prior/coalescent_simulator.h"

namespace harrier::xml {
namespace {

/// Puts the tips at their dates. If they all move alike, the internal nodes move with them.
void apply_dates(Tree& tree, const Context& context) {
  const double shift = tip_height(tree.tip_names[0], context) - tree.nodes[0].height;
  bool all_alike = true;
  for (int tip = 0; tip < tree.tip_count(); ++tip) {
    const double height = tip_height(tree.tip_names[tip], context);
    all_alike = all_alike && std::abs(height - tree.nodes[tip].height - shift) <= 1e-5;
    tree.nodes[tip].height = height;
  }
  for (int node = tree.tip_count(); node < tree.node_count() && all_alike; ++node) tree.nodes[node].height += shift;
}

void scale_internal_nodes(Tree& tree, double factor) {
  for (int node = tree.tip_count(); node < tree.node_count(); ++node) tree.nodes[node].height *= factor;
}

/// Resolves polytomies and nodes below their dated tips, as far as a small share of the tree's height.
void separate_nodes(Tree& tree) {
  double height = 0;
  for (const TreeNode& node : tree.nodes) height = std::max(height, node.height);
  tree.raise_low_nodes(0.0005 * (height > 0 ? height : 1));
}

void require_distinct_tips(const Tree& tree, const Element& element) {
  std::unordered_set<std::string_view> seen;
  for (const std::string& name : tree.tip_names) {
    if (!seen.insert(name).second) element.fail(fmt::format("the tree has {} twice. Remove one", in_quotes(name)));
  }
}

Tree parse_newick_in(const Element& element) {
  try {
    return parse_newick(element.text());
  } catch (const InputError& error) {
    element.fail(error.what());
  }
}

Object build_newick(Element& element, Context& context) {
  element.ignore({"units"});
  Tree tree = parse_newick_in(element);
  require_distinct_tips(tree, element);
  for (const std::string& name : tree.tip_names) {
    if (context.taxon_dates.contains(name)) continue;
    element.fail(fmt::format("{} is not the id of a taxon. Correct the name, or add the taxon", in_quotes(name)));
  }
  const bool using_heights = element.flag("usingHeights", false);
  const bool using_dates = element.flag("usingDates", !using_heights);
  if (using_dates && using_heights) element.fail("usingDates and usingHeights are both true. Choose one");
  if (using_dates) apply_dates(tree, context);
  for (int tip = 0; tip < tree.tip_count() && !using_dates && !using_heights; ++tip) tree.nodes[tip].height = 0;
  separate_nodes(tree);

  if (element.has("rescaleHeight")) {
    scale_internal_nodes(tree, element.positive("rescaleHeight") / tree.nodes[tree.root()].height);
  }
  if (element.has("rescaleLength")) {
    double length = 0;
    for (int node = 0; node < tree.root(); ++node)
      length += tree.nodes[tree.nodes[node].parent].height - tree.nodes[node].height;
    scale_internal_nodes(tree, element.positive("rescaleLength") / length);
  }
  scale_internal_nodes(tree, element.positive("scale", 1));
  separate_nodes(tree);
  return context.keep(std::move(tree));
}

Object build_coalescent_tree(Element& element, Context& context) {
  std::vector<Tree> subtrees;
  std::unordered_set<std::string_view> placed;
  for (const Tree* subtree : element.find_all<Tree>()) {
    context.claim_values(element, subtree->node_count());
    subtrees.push_back(*subtree);
    placed.insert(subtree->tip_names.begin(), subtree->tip_names.end());
  }
  for (const std::string& name : taxon_names(element)) {
    if (!placed.contains(name)) subtrees.push_back({{{.height = tip_height(name, context)}}, {name}});
  }
  if (subtrees.empty()) element.fail("needs taxa inside it. Add them");
  context.claim_values(element, size_of(subtrees));

  std::optional<Tree> tree = simulate_coalescent(subtrees, element.get<Demography>().curve(0), context.random);
  if (!tree) element.fail("the lineages never coalesce under this demographic model. Start from a constantSize");
  require_distinct_tips(*tree, element);
  for (const std::string_view attribute : {"height", "rootHeight", "rescaleHeight"}) {
    const double height = element.number(attribute, 0);
    if (height <= 0 || tree->tip_count() == 1) continue;
    const auto too_old = [&](const TreeNode& node) { return node.is_tip() && node.height >= height; };
    if (std::any_of(tree->nodes.begin(), tree->nodes.end(), too_old)) {
      element.fail(fmt::format("{} is not above the oldest tip. Raise it or remove it", attribute));
    }
    force_root_height(*tree, height);
  }
  tree->raise_low_nodes(0);
  return context.keep(std::move(*tree));
}

/// The <parameter> in such a wrapper only lends its id to a view of the tree's heights.
void define_heights(Element& wrapper, TreeModel& tree, std::vector<int> nodes, Context& context) {
  wrapper.get<Variable>();
  Element& placeholder = wrapper.children().front();
  if (!placeholder.has("id") || placeholder.has("value")) {
    placeholder.fail("here it needs an id and no value, since the tree supplies the heights");
  }
  context.claim_values(wrapper, size_of(nodes));
  auto& heights = context.add<NodeHeights>(tree, std::move(nodes));
  heights.set_name(placeholder.string("id"));
  placeholder.take<Variable>()->set_name("");
  context.objects[heights.name()] = heights;
}

Object build_tree_model(Element& element, Context& context) {
  element.refuse({"fixHeights", "fixTree"});
  const Tree& start = element.get<Tree>();
  if (start.tip_count() < 2) element.fail("a tree needs at least two taxa");
  context.claim_values(element, start.node_count());
  auto& tree = context.add<TreeModel>(start);
  for (Element* wrapper : element.wrappers("rootHeight")) define_heights(*wrapper, tree, {tree.root()}, context);
  for (Element* wrapper : element.wrappers("nodeHeights")) {
    wrapper->refuse({"leafNodes"});
    const bool root = wrapper->flag("rootNode", false);
    const bool internal = wrapper->flag("internalNodes", false);
    if (!root && !internal) wrapper->fail("selects no node. Set internalNodes or rootNode to true");
    std::vector<int> nodes(internal ? tree.tip_count() - 2 : 0);
    std::iota(nodes.begin(), nodes.end(), tree.tip_count());
    if (root) nodes.push_back(tree.root());
    define_heights(*wrapper, tree, std::move(nodes), context);
  }
  return tree;
}

}  // namespace

std::vector<ElementRule> tree_elements() {
  return {
      {"newick", "", build_newick, "A given starting tree"},
      {"coalescentSimulator coalescentTree", "", build_coalescent_tree,
       "A random starting tree; nested ones are clades"},
      {"treeModel", "rootHeight nodeHeights", build_tree_model, "The sampled tree, and its heights as parameters"},
  };
}

}  // namespace harrier::xml
