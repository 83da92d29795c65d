// Each result has a node of its own, and they all lead to one junction. The engine's order sees to
// it that the junction's turn comes after theirs.
#include <gradus/record.hpp>
#include <gradus/record_many.hpp>

namespace gradus {
namespace {

// The gradient of a junction: those of its results that have come in so far, each with its number.
using Arrivals = std::vector<std::pair<size_t, Tensor>>;

struct ResultNode : TensorNode {
  Gradients pass_back(const Gradient& gradient) override {
    return {Arrivals{{number, std::any_cast<const Tensor&>(gradient)}}};
  }

  size_t number = 0;
};

struct JunctionNode : TensorNode {
  void add(Gradient& total, const Gradient& part) const override {
    std::any_cast<Arrivals&>(total).push_back(std::any_cast<const Arrivals&>(part).front());
  }

  Gradients pass_back(const Gradient& gradient) override {
    const auto& arrivals = std::any_cast<const Arrivals&>(gradient);
    for (const auto& [number, part] : arrivals) {
      if (part.defined()) return deliver({gather_all(arrivals)});
    }
    return {Tensor()};  // no result has a gradient, so the input has none
  }

  Tensor gather_all(const Arrivals& arrivals) const {
    Tensors grads(shapes.size());
    for (const auto& [number, part] : arrivals) grads[number] = part;
    for (size_t i = 0; i < grads.size(); ++i) {
      if (!grads[i].defined()) grads[i] = zeros(shapes[i], dtype);
    }
    const Scope scope = allow_nan();  // the blame goes to this op, not to those inside its rule
    return gather(grads);
  }

  std::vector<Shape> shapes;
  GatherRule gather;
};

}  // namespace

Tensors record_many(std::string_view op, const std::vector<Array>& results, const Tensor& input,
                    GatherRule rule) {
  Tensors recorded;
  for (const Array& result : results) recorded.push_back(record(op, result));
  if (!input.requires_grad() || !is_grad_enabled()) return recorded;

  const auto junction = detail::make_tensor_node<JunctionNode>(op, input.data());
  junction->inputs.push_back(input.node());
  junction->gather = std::move(rule);
  for (size_t i = 0; i < results.size(); ++i) {
    junction->shapes.push_back(results[i].shape());
    const auto node = detail::make_tensor_node<ResultNode>(op, results[i]);
    node->number = i;
    node->inputs.push_back(junction);
    recorded[i] = Tensor(results[i], node);
  }
  return recorded;
}

}  // namespace gradus
