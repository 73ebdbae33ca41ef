#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/tree_model.h"

namespace harrier {

/// Finds the internal nodes whose subtrees hold a change, at a cost in proportion to their number.
class PathToRoot {
 public:
  explicit PathToRoot(const TreeModel& tree) : tree_(tree), marked_(tree.node_count()) {}

  void add(std::span<const int> nodes) {
    for (int node : nodes) {
      if (tree_.is_tip(node)) node = tree_.parent(node);
      while (node != kNoNode && marked_.insert(node)) node = tree_.parent(node);
    }
  }

  void add_all() {
    for (int node = tree_.tip_count(); node < tree_.node_count(); ++node) marked_.insert(node);
  }

  bool contains(int node) const { return marked_.contains(node); }
  void clear() { marked_.clear(); }

  /// The same as list(), and starts a new collection.
  std::span<const int> take() {
    list();
    clear();
    return order_;
  }

  /// The nodes added, with their ancestors, in post-order.
  std::span<const int> list() {
    order_.clear();
    if (marked_.contains(tree_.root())) pending_.push_back(tree_.root());
    while (!pending_.empty()) {
      order_.push_back(pending_.back());
      pending_.pop_back();
      for (const int child : tree_.children(order_.back())) {
        if (marked_.contains(child)) pending_.push_back(child);
      }
    }
    std::reverse(order_.begin(), order_.end());
    return order_;
  }

 private:
  const TreeModel& tree_;
  IndexSet marked_;
  std::vector<int> pending_;
  std::vector<int> order_;
};

}  // namespace harrier
