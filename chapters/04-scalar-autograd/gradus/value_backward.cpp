#include <gradus/value.hpp>

namespace gradus {

void Value::backward() const {
  // EXERCISE: Find the gradient of every node from `*node_` down, and add it to its `grad`.
  const std::vector<Node*> order = topological_order(*node_);
  const GradientTable table = backpropagate(order, 1.0, [](const Node&) { return true; });
  for (Node* node : order) {
    static_cast<ValueNode*>(node)->grad += std::any_cast<double>(table.at(node));
  }
  // END EXERCISE
}

}  // namespace gradus
