// An array that remembers how it was computed.
#pragma once

#include <unordered_map>

#include "ops.hpp"
#include "value.hpp"

namespace mine {

// A Value, with an array in place of the number and a rule in place of each slope.
class Tensor {
 public:
  struct Edge;
  struct Node {
    Array data;
    std::vector<Edge> edges;     // none for a leaf
    Array grad = full({}, 0.0);  // one zero stands for them all, until something is added
  };

  explicit Tensor(Array data);
  Tensor(Array data, std::vector<Edge> edges);

  const Array& data() const { return node_->data; }
  const Ints& shape() const { return data().shape(); }
  Array grad() const { return broadcast_to(node_->grad, shape()); }
  Node* node() const { return node_.get(); }

  void backward() const;
  void zero_grad() const { node_->grad = full({}, 0.0); }
  Tensor detach() const { return Tensor(data()); }

  Tensor transpose(int64_t i, int64_t j) const;
  Tensor narrow(int64_t axis, int64_t start, int64_t count) const;
  Tensor reshape(const Ints& shape) const;

 private:
  std::shared_ptr<Node> node_;
};

// An input of an op, and the rule that turns the gradient of the op's result into its own.
struct Tensor::Edge {
  Tensor input;
  std::function<Array(const Array& grad)> rule;
};

inline Tensor::Tensor(Array data) : Tensor(std::move(data), {}) {}

inline Tensor::Tensor(Array data, std::vector<Edge> edges)
    : node_(std::make_shared<Node>(Node{std::move(data), std::move(edges)})) {}

inline void Tensor::backward() const {
  require(count_of(shape()) == 1, "backward: it starts from one element");
  std::unordered_map<Node*, Array> found = {{node(), full(shape(), 1)}};
  for (Node* step : backward_order(node())) {
    const Array grad = found.extract(step).mapped();
    if (step->edges.empty()) step->grad = step->grad + grad;
    for (const auto& [input, rule] : step->edges) {
      Array part = rule(grad);
      // What was stretched on the way forward is summed on the way back.
      if (part.shape() != input.shape()) part = sum_to(part, input.shape());
      const auto [entry, is_first] = found.try_emplace(input.node(), part);
      if (!is_first) entry->second = entry->second + part;
    }
  }
}

inline Array unchanged(const Array& grad) { return grad; }
inline Array negated(const Array& grad) { return map(grad, std::negate()); }

inline Tensor operator+(const Tensor& a, const Tensor& b) {
  return {a.data() + b.data(), {{a, unchanged}, {b, unchanged}}};
}

inline Tensor operator-(const Tensor& a, const Tensor& b) {
  return {a.data() - b.data(), {{a, unchanged}, {b, negated}}};
}

inline Tensor operator*(const Tensor& a, const Tensor& b) {
  return {a.data() * b.data(),
          {{a, [=](const Array& grad) { return grad * b.data(); }},
           {b, [=](const Array& grad) { return grad * a.data(); }}}};
}

// A rule may hold the numbers of the result, but not its Tensor, which would then own itself.
inline Tensor operator/(const Tensor& a, const Tensor& b) {
  const Array y = a.data() / b.data();
  return {y,
          {{a, [=](const Array& grad) { return grad / b.data(); }},
           {b, [=](const Array& grad) { return negated(grad * y / b.data()); }}}};
}

inline Tensor exp(const Tensor& x) {
  const Array y = exp(x.data());
  return {y, {{x, [=](const Array& grad) { return grad * y; }}}};
}

inline Tensor log(const Tensor& x) {
  return {log(x.data()), {{x, [=](const Array& grad) { return grad / x.data(); }}}};
}

inline Tensor tanh(const Tensor& x) {
  const Array y = tanh(x.data());
  return {y, {{x, [=](const Array& grad) { return grad * (full({}, 1) - y * y); }}}};
}

inline Tensor matmul(const Tensor& a, const Tensor& b) {
  return {matmul(a.data(), b.data()),
          {{a, [=](const Array& grad) { return matmul(grad, b.data().transpose(0, 1)); }},
           {b, [=](const Array& grad) { return matmul(a.data().transpose(0, 1), grad); }}}};
}

inline Tensor broadcast_to(const Tensor& x, const Ints& shape) {
  return {broadcast_to(x.data(), shape), {{x, unchanged}}};
}

inline Tensor sum_to(const Tensor& x, const Ints& shape) {
  const auto rule = [=](const Array& grad) { return broadcast_to(grad, x.shape()); };
  return {sum_to(x.data(), shape), {{x, rule}}};
}

// A view moves elements about, and its rule moves their gradients back.
inline Tensor Tensor::transpose(int64_t i, int64_t j) const {
  const auto rule = [=](const Array& grad) { return grad.transpose(i, j); };
  return {data().transpose(i, j), {{*this, rule}}};
}

inline Tensor Tensor::reshape(const Ints& to) const {
  const auto rule = [from = shape()](const Array& grad) { return grad.reshape(from); };
  return {data().reshape(to), {{*this, rule}}};
}

inline Tensor Tensor::narrow(int64_t axis, int64_t start, int64_t count) const {
  const auto rule = [=, from = shape()](const Array& grad) {
    const Array whole = full(from, 0);
    update(whole.narrow(axis, start, count), grad, std::plus());
    return whole;
  };
  return {data().narrow(axis, start, count), {{*this, rule}}};
}

}  // namespace mine
