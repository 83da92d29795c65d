#include <algorithm>
#include <gradus/backward.hpp>
#include <gradus/modes.hpp>
#include <gradus/tensor_node.hpp>
#include <gradus/tensor_ops.hpp>
#include <unordered_set>

namespace gradus {
namespace {

// Whether each of `inputs` is `node` or was computed from it. Then none can lie beneath it.
bool underlies_all(const Node* node, const Tensors& inputs) {
  return !inputs.empty() && std::all_of(inputs.begin(), inputs.end(), [&](const Tensor& input) {
    if (!input.requires_grad()) return true;
    const std::vector<Node*> history = topological_order(*input.node());
    return std::find(history.begin(), history.end(), node) != history.end();
  });
}

// The nodes behind `output`, in order. A freed node no longer says what lay beneath it, so it is
// refused unless the pass will stop short of it, at `inputs`.
std::vector<Node*> nodes_behind(const Tensor& output, const Tensors& inputs) {
  std::vector<Node*> order = topological_order(*output.node());
  for (const Node* node : order) {
    const bool freed = static_cast<const TensorNode*>(node)->freed;
    if (freed && !underlies_all(node, inputs)) require_history(*node);
  }
  return order;
}

// Keeps the nodes that have one of `targets` beneath them, and the targets that have no rule to
// run. Any other target gets its gradient from the nodes above it, and needs no turn of its own.
void prune(std::vector<Node*>& order, const std::unordered_set<const Node*>& targets) {
  std::unordered_set<const Node*> kept;
  for (auto node = order.rbegin(); node != order.rend(); ++node) {
    if (targets.contains(*node) && (*node)->inputs.empty()) kept.insert(*node);
    for (const auto& input : (*node)->inputs) {
      if (targets.contains(input.get()) || kept.contains(input.get())) kept.insert(*node);
    }
  }
  std::erase_if(order, [&](const Node* node) { return !kept.contains(node); });
}

}  // namespace

Tensors detail::gradients(const Tensor& output, const Tensor& seed, const Tensors& inputs,
                          CreateGraph recorded) {
  const Scope mode = recorded == create_graph ? enable_grad() : no_grad();
  const Scope lenient = lenient_broadcasting();
  std::unordered_set<const Node*> targets;
  for (const Tensor& input : inputs) targets.insert(input.node().get());
  const auto is_target = [&](const Node& node) { return targets.contains(&node); };

  GradientTable table;
  if (output.requires_grad()) {
    std::vector<Node*> order = nodes_behind(output, inputs);
    prune(order, targets);
    const Tensor first = seed.to(output.dtype());
    table = order.empty() ? GradientTable{{output.node().get(), first}}
                          : backpropagate(order, first, is_target);
  }

  Tensors found;
  for (const Tensor& input : inputs) {
    const Tensor gradient = found_for(input.node().get(), table);
    found.push_back(gradient.defined() ? gradient.copy() : zeros(input.shape(), input.dtype()));
  }
  return found;
}

}  // namespace gradus
