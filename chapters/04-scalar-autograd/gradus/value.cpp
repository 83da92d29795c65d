#include <gradus/value.hpp>

namespace gradus {

Gradients ValueNode::pass_back(const Gradient& gradient) {
  // EXERCISE: Return one part for each of `slopes`, by the chain rule.
  Gradients parts;
  for (const double slope : slopes) parts.push_back(std::any_cast<double>(gradient) * slope);
  return parts;
  // END EXERCISE
}

void ValueNode::add(Gradient& total, const Gradient& part) const {
  // EXERCISE: Add `part` to `total`. Each holds a double.
  total = std::any_cast<double>(total) + std::any_cast<double>(part);
  // END EXERCISE
}

Value::Value(double data, std::string label) : node_(make_node<ValueNode>()) {
  node_->data = data;
  node_->label = std::move(label);
}

Value::Value(std::string op, double data, std::initializer_list<Edge> edges) : Value(data) {
  // EXERCISE: `node_` is a new node that holds `data`. Give it its op, and for each edge the
  // | node of that input and its slope.
  node_->op = std::move(op);
  for (const Edge& edge : edges) {
    node_->inputs.push_back(edge.input.node_);
    node_->slopes.push_back(edge.slope);
  }
  // END EXERCISE
}

Value Value::named(std::string label) const {
  node_->label = std::move(label);
  return *this;
}

}  // namespace gradus
