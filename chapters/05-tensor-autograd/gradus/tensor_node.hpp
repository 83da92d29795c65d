// A tensor's place in the graph.
#pragma once

#include <functional>
#include <gradus/engine.hpp>
#include <gradus/saved.hpp>

namespace gradus {

/// One gradient for each input of a node.
using Parts = SmallVector<Tensor, 2>;

/// The node behind a `Tensor`. It holds no numbers but those that its rule reads. The second base
/// lets it get a `shared_ptr` to itself, and so give the saved result its history back.
class TensorNode : public Node, public std::enable_shared_from_this<TensorNode> {
 public:
  /// Applies the rule, and delivers its answers.
  Gradients pass_back(const Gradient& gradient) override;
  /// Adds two tensors.
  void add(Gradient& total, const Gradient& part) const override;

  /// Hands each input its part, in that input's shape and dtype.
  Gradients deliver(const Parts& parts) const;

  Shape shape;
  DType dtype = float32;
  std::function<Parts(const Tensor& grad, const Tensor& y)> rule;
  std::optional<Saved> result;  // only if the rule reads y
  Tensor grad;
  bool keeps_grad = false;
  bool freed = false;
  bool may_withhold = false;  // a rule written in Python may answer "no gradient"

 private:
  Parts apply_rule(const Tensor& gradient);
};

/// Turns the gradient of a broadcast and promoted input into the gradient of the input itself,
/// which has `shape` and `dtype`. It uses `Tensor` ops, so it can be differentiated in turn.
Tensor unbroadcast(const Tensor& grad, const Shape& shape, DType dtype);

/// The nodes that a backward pass from `output` visits, in order. It refuses a seed of another
/// shape, and a graph of which a part has been freed.
std::vector<Node*> plan_backward(const Tensor& output, const Tensor& seed);

/// Refuses a node that `free_graph` has cut off from what lay beneath it.
void require_history(const Node& node);

/// What a backward pass found for `node`. It is undefined if no gradient got there.
Tensor found_for(const Node* node, const GradientTable& table);

namespace detail {

/// A node of class `T` for the result `data` of `op`. With no op it is a leaf.
template <class T>
std::shared_ptr<T> make_tensor_node(std::string_view op, const Array& data) {
  std::shared_ptr<T> node = make_node<T>();
  node->op = op;
  node->shape = data.shape();
  node->dtype = data.dtype();
  node->keeps_grad = op.empty();
  return node;
}

/// Whether this thread is looking for NaNs, and `x` has one.
bool detects_nan_in(const Array& x);

}  // namespace detail

}  // namespace gradus
