// A number that remembers how it was computed.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_set>
#include <vector>

namespace mine {

// `root` and all that it depends on: each node once, and before any of its inputs.
template <class Node>
std::vector<Node*> backward_order(Node* root) {
  std::vector<Node*> order;
  std::unordered_set<Node*> seen;
  const auto visit = [&](const auto& again, Node* node) -> void {
    if (!seen.insert(node).second) return;
    for (const auto& edge : node->edges) again(again, edge.input.node());
    order.push_back(node);
  };
  visit(visit, root);
  std::reverse(order.begin(), order.end());
  return order;
}

// A copy of a Value is the same value. A result owns its inputs, and nothing owns it in return.
class Value {
 public:
  struct Edge;
  struct Node {
    double data;
    std::vector<Edge> edges;  // none for a leaf
    double grad = 0;
  };

  explicit Value(double data);
  Value(double data, std::vector<Edge> edges);

  double data() const { return node_->data; }
  double grad() const { return node_->grad; }
  Node* node() const { return node_.get(); }
  void backward() const;

 private:
  std::shared_ptr<Node> node_;
};

// An input of an op, and the slope of the op's result with respect to it.
struct Value::Edge {
  Value input;
  double slope;
};

inline Value::Value(double data) : Value(data, {}) {}

inline Value::Value(double data, std::vector<Edge> edges)
    : node_(std::make_shared<Node>(Node{data, std::move(edges)})) {}

// The chain rule. Only leaves keep what earlier calls have left in them.
inline void Value::backward() const {
  const std::vector<Node*> order = backward_order(node());
  for (Node* step : order) {
    if (!step->edges.empty()) step->grad = 0;
  }
  node_->grad += 1;
  for (const Node* step : order) {
    for (const Edge& edge : step->edges) edge.input.node()->grad += step->grad * edge.slope;
  }
}

inline Value operator+(const Value& a, const Value& b) {
  return {a.data() + b.data(), {{a, 1}, {b, 1}}};
}

inline Value operator-(const Value& a, const Value& b) {
  return {a.data() - b.data(), {{a, 1}, {b, -1}}};
}

inline Value operator*(const Value& a, const Value& b) {
  return {a.data() * b.data(), {{a, b.data()}, {b, a.data()}}};
}

inline Value operator/(const Value& a, const Value& b) {
  const double y = a.data() / b.data();
  return {y, {{a, 1 / b.data()}, {b, -y / b.data()}}};
}

inline Value exp(const Value& x) {
  const double y = std::exp(x.data());
  return {y, {{x, y}}};
}

inline Value log(const Value& x) { return {std::log(x.data()), {{x, 1 / x.data()}}}; }

inline Value tanh(const Value& x) {
  const double y = std::tanh(x.data());
  return {y, {{x, 1 - y * y}}};
}

}  // namespace mine
