#include <gradus/record.hpp>

namespace gradus {
namespace {

GradError miscounted(std::string_view op, size_t gradients, size_t inputs) {
  return GradError("backward: the rule of {} gave {} gradients for {} inputs", op, gradients,
                   inputs);
}

// The node for an op's result, or null if no gradient can flow through it.
std::shared_ptr<TensorNode> node_for(std::string_view op, const Array& result, bool any_tracked) {
  if (op.empty()) throw ValueError("record: the op needs a name");
  if (detail::detects_nan_in(result)) {  // only under detect_nan(), an aid to debugging
    throw ValueError("detect_nan: {} is the first op to give a NaN", op);
  }
  // EXERCISE: Return null if no input is tracked, recording is off, or `result` is not floating.
  // | Otherwise make the node, with detail::make_tensor_node<TensorNode>.
  if (!any_tracked || !is_grad_enabled() || !is_floating(result.dtype())) return nullptr;
  return detail::make_tensor_node<TensorNode>(op, result);
  // END EXERCISE
}

}  // namespace

Tensor detail::record(std::string_view op, Array result, std::span<Edge> edges) {
  // EXERCISE: Get a node from node_for; without one, `result` is a constant. Give it the inputs
  // | that are not null, one rule that calls each of theirs, and `result` if any of them reads it.
  const auto tracked = [](const Edge& edge) { return edge.input != nullptr; };
  auto node = node_for(op, result, std::any_of(edges.begin(), edges.end(), tracked));
  if (!node) return result;

  SmallVector<decltype(Edge::rule), 2> rules;
  for (Edge& edge : edges) {
    if (!tracked(edge)) continue;
    if (edge.reads_result) node->result = saved(result);
    node->inputs.push_back(std::move(edge.input));
    rules.push_back(std::move(edge.rule));
  }
  node->rule = [rules = std::move(rules)](const Tensor& grad, const Tensor& y) {
    Parts parts;
    for (const auto& rule : rules) parts.push_back(rule(grad, y));
    return parts;
  };
  return {std::move(result), std::move(node)};
  // END EXERCISE
}

Tensor record(std::string_view op, Array result, const Tensors& inputs, JointRule rule) {
  // EXERCISE: The same, but `rule` answers for every input, and the node's rule only for those that
  // | require a gradient. If `rule` gives too many or too few, throw miscounted(...).
  auto node = node_for(
      op, result, std::any_of(inputs.begin(), inputs.end(), std::mem_fn(&Tensor::requires_grad)));
  if (!node) return result;

  std::vector<bool> tracked;
  for (const Tensor& input : inputs) {
    tracked.push_back(input.requires_grad());
    if (tracked.back()) node->inputs.push_back(input.node());
  }
  node->rule = [name = node->op, tracked, rule](const Tensor& grad, const Tensor& /*y*/) {
    const Tensors all = rule(grad);
    if (all.size() != tracked.size()) throw miscounted(name, all.size(), tracked.size());
    Parts parts;
    for (size_t i = 0; i < all.size(); ++i) {
      if (tracked[i]) parts.push_back(all[i]);
    }
    return parts;
  };
  return {std::move(result), std::move(node)};
  // END EXERCISE
}

}  // namespace gradus
