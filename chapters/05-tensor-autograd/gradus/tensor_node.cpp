#include <gradus/modes.hpp>
#include <gradus/slice_slots.hpp>
#include <gradus/tensor_node.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

// The blame for a NaN goes to the user's op, not to those that the backward pass runs for it.
auto unwatched(const auto& compute) {
  const Scope scope = allow_nan();
  return compute();
}

}  // namespace

Gradients TensorNode::pass_back(const Gradient& gradient) {
  if (inputs.empty()) return {};
  const auto& upstream = std::any_cast<const Tensor&>(gradient);
  if (!upstream.defined()) return Gradients(inputs.size(), Tensor());  // a rule above withheld it
  return deliver(unwatched([&] { return apply_rule(upstream); }));
}

void TensorNode::add(Gradient& total, const Gradient& part) const {
  auto& a = std::any_cast<Tensor&>(total);
  const auto& b = std::any_cast<const Tensor&>(part);
  if (!a.defined() || !b.defined()) {
    if (b.defined()) total = b;
    return;
  }
  const Tensor sum = unwatched([&] { return slots::add_gradients(std::move(a), b); });  // a + b
  if (detail::detects_nan_in(sum.data())) {
    throw GradError("detect_nan: infinite gradients of opposite signs add up to NaN at {}",
                    op.empty() ? "a leaf" : op);
  }
  total = sum;
}

Parts TensorNode::apply_rule(const Tensor& gradient) {
  try {
    // The result is stored without its history, or this node would keep itself alive.
    return rule(gradient, result ? Tensor((*result)->data(), shared_from_this()) : Tensor());
  } catch (const Overwritten& error) {
    throw GradError(
        "backward: the gradient of {} needs the numbers of the forward pass, but {}.\n"
        "Call backward() before assign_, or assign to a copy.",
        op, error.what());
  }
}

Gradients TensorNode::deliver(const Parts& parts) const {
  Gradients fitted;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const auto& input = static_cast<const TensorNode&>(*inputs[i]);
    if (!parts[i].defined()) {
      if (!may_withhold) throw GradError("backward: the rule of {} gave no gradient", op);
      fitted.push_back(Tensor());
      continue;
    }
    if (!broadcasts_to(input.shape, parts[i].shape())) {
      throw GradError(
          "backward: the rule of {} gave a gradient of shape {} to an input of shape {}", op,
          parts[i].shape(), input.shape);
    }
    Tensor part = unwatched([&] { return unbroadcast(parts[i], input.shape, input.dtype); });
    if (detail::detects_nan_in(part.data())) {
      throw GradError("detect_nan: the gradient of {} is the first to hold a NaN", op);
    }
    fitted.push_back(std::move(part));
  }
  return fitted;
}

bool detail::detects_nan_in(const Array& x) {
  return is_detecting_nan() && sum_to(isnan(x), {}).item() > 0;
}

}  // namespace gradus
