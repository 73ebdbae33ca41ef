#include "model/graph.h"

#include <unordered_set>

namespace harrier {

std::vector<Node*> Graph::with_inputs(std::vector<Node*> nodes) const {
  std::unordered_set<Node*> needed;
  while (!nodes.empty()) {
    Node* node = nodes.back();
    nodes.pop_back();
    if (needed.insert(node).second) nodes.insert(nodes.end(), node->inputs().begin(), node->inputs().end());
  }
  for (const std::unique_ptr<Node>& node : nodes_) {
    if (needed.contains(node.get())) nodes.push_back(node.get());
  }
  return nodes;
}

}  // namespace harrier
