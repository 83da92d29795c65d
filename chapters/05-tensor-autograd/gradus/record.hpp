// How an op attaches its gradient to its result.
#pragma once

#include <gradus/modes.hpp>
#include <gradus/tensor_node.hpp>
#include <span>

namespace gradus {

/// An input of an op, and the rule that finds its share of the gradient.
struct Edge {
  std::shared_ptr<TensorNode> input;  // null if it needs no gradient
  std::function<Tensor(const Tensor& grad, const Tensor& y)> rule;
  bool reads_result = false;
};

/// A function from the gradient of an op's result, and perhaps that result, to a tensor.
template <class F>
concept GradientRule =
    std::is_invocable_r_v<Tensor, F, Tensor> || std::is_invocable_r_v<Tensor, F, Tensor, Tensor>;

/// "With respect to `input`". The rule takes `grad`, the gradient of the op's result, and if it
/// wants to also that result, `y`. It may leave its answer in the broadcast shape.
template <GradientRule Rule>
Edge wrt(const Tensor& input, Rule rule) {
  if (!input.requires_grad() || !is_grad_enabled()) return {};
  if constexpr (std::invocable<Rule, Tensor>) {
    const auto ignore_y = [rule](const Tensor& grad, const Tensor&) { return rule(grad); };
    return {input.node(), ignore_y, false};
  } else {
    return {input.node(), std::move(rule), true};
  }
}

/// Anything else is an error in the caller's line, and the compiler quotes this one.
template <class Other>
Edge wrt(const Tensor&, Other) = delete;  // a rule is [](const Tensor& grad) { return ...; }

/// A rule for all the inputs of an op at once: it returns one gradient for each.
using JointRule = std::function<Tensors(const Tensor& grad)>;

namespace detail {

Tensor record(std::string_view op, Array result, std::span<Edge> edges);

}  // namespace detail

/// `result` as a tensor that remembers that `op` made it, with one `wrt` for each input.
template <std::same_as<Edge>... Edges>
Tensor record(std::string_view op, Array result, Edges... edges) {
  std::array<Edge, sizeof...(edges)> list = {std::move(edges)...};
  return detail::record(op, std::move(result), list);
}

/// The same, for an op whose gradients are best found together.
Tensor record(std::string_view op, Array result, const Tensors& inputs, JointRule rule);

}  // namespace gradus
