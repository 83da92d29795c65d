#include <gradus/modes.hpp>
#include <gradus/tensor_node.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

void Tensor::backward() const {
  if (numel() != 1) {
    throw GradError(
        "backward: needs one number, but this tensor has shape {}. Reduce it first, as with "
        "sum_to(x, Shape()) or x.sum(), or pass a seed of that shape.",
        shape());
  }
  // EXERCISE: Start from a seed of 1, in this tensor's shape and dtype.
  backward(ones(shape(), dtype(), device()));
  // END EXERCISE
}

void Tensor::backward(const Tensor& seed) const {
  if (!requires_grad()) {
    throw GradError(
        "backward: this tensor has no history. Give a leaf requires_grad, and compute from it "
        "outside no_grad().");
  }
  // Chapter 02's strict broadcasting is a check on the user's code, not on our rules.
  const Scope lenient = lenient_broadcasting();
  // EXERCISE: With recording off, backpropagate `seed`, in this tensor's dtype. Then each node that
  // | `keeps_grad` adds what was found for it to its `grad`, or starts one from a copy.
  const Scope unrecorded = no_grad();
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
  // END EXERCISE
}

}  // namespace gradus
