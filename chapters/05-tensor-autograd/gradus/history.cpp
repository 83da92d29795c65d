// The graph behind a tensor: the order of a pass through it, and letting it go.
#include <gradus/tensor_node.hpp>

namespace gradus {

std::vector<Node*> plan_backward(const Tensor& output, const Tensor& seed) {
  if (seed.shape() != output.shape()) {
    throw ShapeError("backward: the seed has shape {}, but the tensor has shape {}", seed.shape(),
                     output.shape());
  }
  std::vector<Node*> order = topological_order(*output.node());
  for (const Node* node : order) require_history(*node);
  return order;
}

void require_history(const Node& node) {
  if (!static_cast<const TensorNode&>(node).freed) return;
  throw GradError(
      "backward: free_graph() has released the history of {}. Compute it again, or detach() what "
      "you carry from one step to the next.",
      node.op);
}

Tensor found_for(const Node* node, const GradientTable& table) {
  return table.contains(node) ? std::any_cast<const Tensor&>(table.at(node)) : Tensor();
}

void Tensor::free_graph() const {
  if (!requires_grad()) return;
  // From the leaves up, so that no node dies before its turn.
  const std::vector<Node*> order = topological_order(*node());
  for (auto step = order.rbegin(); step != order.rend(); ++step) {
    auto& doomed = static_cast<TensorNode&>(**step);
    if (doomed.op.empty()) continue;
    doomed.freed = true;
    doomed.rule = nullptr;
    doomed.result.reset();
    doomed.inputs.clear();
  }
}

}  // namespace gradus
