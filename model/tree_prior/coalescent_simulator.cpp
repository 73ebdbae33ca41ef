#include "model/tree_prior/coalescent_simulator.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace harrier {
namespace {

/// The time by which the intensity since `start` reaches `amount`, by bisection; infinity if it never does.
double invert_intensity(const PopulationCurve& curve, double start, double amount) {
  const auto reached = [&](double span) { return curve.intensity(start, start + span) >= amount; };
  double high = 1;
  while (!reached(high) && std::isfinite(high)) high *= 2;
  if (!std::isfinite(high)) return kInfinity;
  while (high > std::numeric_limits<double>::min() && reached(high / 2)) high /= 2;
  double low = high / 2;
  for (int round = 0; round < std::numeric_limits<double>::digits; ++round) {
    const double middle = (low + high) / 2;
    (reached(middle) ? high : low) = middle;
  }
  return start + high;
}

}  // namespace

std::optional<Tree> simulate_coalescent(std::span<const Tree> subtrees, const PopulationCurve& curve, Random& random) {
  TreeBuilder builder;
  std::vector<int> waiting;
  for (const Tree& subtree : subtrees) waiting.push_back(builder.add_subtree(subtree));
  std::stable_sort(waiting.begin(), waiting.end(), [&](int a, int b) { return builder.height(a) > builder.height(b); });

  std::vector<int> active;
  const auto take_active = [&] {
    std::swap(active[random.below(size_of(active))], active.back());
    const int node = active.back();
    active.pop_back();
    return node;
  };
  double time = 0;
  while (!waiting.empty() || active.size() > 1) {
    const double pairs = 0.5 * size_of(active) * (size_of(active) - 1);
    const double next = pairs > 0 ? invert_intensity(curve, time, random.exponential() / pairs) : kInfinity;
    if (!waiting.empty() && next >= builder.height(waiting.back())) {
      time = builder.height(active.emplace_back(waiting.back()));
      waiting.pop_back();
      continue;
    }
    if (!std::isfinite(next)) return std::nullopt;
    time = next;
    const int first = take_active();
    const int second = take_active();
    active.push_back(builder.join(first, second, time));
  }
  return builder.finish();
}

void force_root_height(Tree& tree, double height) {
  std::vector<int> order = tree.post_order();
  std::vector<double> highest_tip(order.size());
  for (const int index : order) {
    const TreeNode& node = tree.nodes[index];
    highest_tip[index] =
        node.is_tip() ? node.height : std::max(highest_tip[node.children[0]], highest_tip[node.children[1]]);
  }
  tree.nodes[tree.root()].height = height;
  std::reverse(order.begin(), order.end());
  for (const int index : order) {
    TreeNode& node = tree.nodes[index];
    if (node.is_tip() || index == tree.root() || node.height < tree.nodes[node.parent].height) continue;
    constexpr double kShareOfRoom = 0.95;
    node.height = std::lerp(highest_tip[index], tree.nodes[node.parent].height, kShareOfRoom);
  }
}

}  // namespace harrier
