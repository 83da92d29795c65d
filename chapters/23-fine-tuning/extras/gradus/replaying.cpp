#include <gradus/modes.hpp>
#include <gradus/tensor_node.hpp>
#include <gradus/tuning.hpp>
#include <private/replaying.hpp>
#include <unordered_set>

namespace gradus {

Tensors detail::Replay::operator()(FunctionRef<Tensors()> again) const {
  if (is_grad_enabled()) throw GradError("recomputed: its gradient cannot be differentiated again");
  for (const Saved& input : inputs_) static_cast<void>(*input);  // which throws if it has changed
  struct Rewind {
    std::uint64_t state = random_state();
    ~Rewind() { manual_seed(state); }
  } const rewind;
  manual_seed(random_state_);
  return again();
}

void detail::require_only_inputs(const Tensor& y, const Tensors& inputs) {
  if (!y.requires_grad()) return;
  std::unordered_set<const Node*> listed;
  for (const Tensor& input : inputs) {
    if (!input.is_leaf()) throw GradError("recomputed: a weight must be a leaf");
    listed.insert(input.node().get());
  }
  for (const Node* node : topological_order(*y.node())) {
    if (!node->op.empty() || listed.contains(node)) continue;
    throw GradError(
        "recomputed: the function uses a tensor that requires a gradient, and is not among its "
        "weights");
  }
}

}  // namespace gradus
