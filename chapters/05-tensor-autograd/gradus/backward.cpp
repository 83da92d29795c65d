#include <algorithm>
#include <gradus/backward.hpp>
#include <gradus/broadcast.hpp>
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

// The nodes that a backward pass from `output` visits, in order. A freed node no longer says what
// lay beneath it, so it is refused unless the pass will stop short of it, at `inputs`.
std::vector<Node*> plan_backward(const Tensor& output, const Tensor& seed,
                                 const Tensors& inputs = {}) {
  if (seed.shape() != output.shape()) {
    throw ShapeError("backward: the seed has shape {}, but the tensor has shape {}", seed.shape(),
                     output.shape());
  }
  std::vector<Node*> order = topological_order(*output.node());
  for (const Node* node : order) {
    if (static_cast<const TensorNode*>(node)->freed && !underlies_all(node, inputs)) {
      throw GradError(
          "backward: free_graph() has released the history of {}. Compute it again, or detach() "
          "what you carry from one step to the next.",
          node->op);
    }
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

// What a backward pass found for `node`. It is undefined if no gradient got there.
Tensor found_for(const Node* node, const GradientTable& table) {
  return table.contains(node) ? std::any_cast<const Tensor&>(table.at(node)) : Tensor();
}

}  // namespace

void Tensor::backward() const {
  if (numel() != 1) {
    throw GradError(
        "backward: needs one number, but this tensor has shape {}. Reduce it first, as with "
        "sum_to(x, Shape()) or x.sum(), or pass a seed of that shape.",
        shape());
  }
  backward(ones(shape(), dtype()));
}

void Tensor::backward(const Tensor& seed) const {
  if (!requires_grad()) {
    throw GradError(
        "backward: this tensor has no history. Give a leaf requires_grad, and compute from it "
        "outside no_grad().");
  }
  const Scope unrecorded = no_grad();
  const Scope lenient = lenient_broadcasting();
  const auto keeps_grad = [](auto& node) {
    return static_cast<const TensorNode&>(node).keeps_grad;
  };
  const std::vector<Node*> order = plan_backward(*this, seed);
  const GradientTable table = backpropagate(order, seed.to(dtype()), keeps_grad);

  // Only now that every rule has succeeded does any grad() change.
  for (Node* step : order) {
    const Tensor found = found_for(step, table);
    if (!found.defined()) continue;
    Tensor& total = static_cast<TensorNode*>(step)->grad;
    total = total.defined() ? total.data() + found.data() : found.data().copy();
  }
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

Tensors detail::gradients(const Tensor& output, const Tensor& seed, const Tensors& inputs,
                          CreateGraph recorded) {
  const Scope mode = recorded == create_graph ? enable_grad() : no_grad();
  const Scope lenient = lenient_broadcasting();
  std::unordered_set<const Node*> targets;
  for (const Tensor& input : inputs) targets.insert(input.node().get());
  const auto is_target = [&](const Node& node) { return targets.contains(&node); };

  GradientTable table;
  if (output.requires_grad()) {
    std::vector<Node*> order = plan_backward(output, seed, inputs);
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
