// From many numbers to few, and from scores to probabilities.
#pragma once

#include "tensor.hpp"

namespace mine {

inline Tensor constant(double value) { return Tensor(full({}, value)); }

// The shape with 1 in place of `axis`.
inline Ints kept_shape(Ints shape, int64_t axis) {
  shape.at(axis) = 1;
  return shape;
}

inline Tensor drop_axis(const Tensor& x, int64_t axis) {
  Ints shape = x.shape();
  shape.erase(shape.begin() + axis);
  return x.reshape(shape);
}

inline Tensor sum(const Tensor& x, int64_t axis, bool keepdims) {
  const Tensor total = sum_to(x, kept_shape(x.shape(), axis));
  return keepdims ? total : drop_axis(total, axis);
}

inline Tensor mean(const Tensor& x, int64_t axis, bool keepdims) {
  return sum(x, axis, keepdims) / constant(x.shape().at(axis));
}

inline Tensor max(const Tensor& x, int64_t axis, bool keepdims) {
  require(x.shape().at(axis) > 0, "max: there is nothing to choose");
  const Array best = full(kept_shape(x.shape(), axis), -INFINITY);
  update(broadcast_to(best, x.shape()), x.data(), [](double a, double b) { return a > b ? a : b; });
  const auto rule = [=](const Array& grad) {
    const Array won = zip(x.data(), best, std::equal_to());
    return won * grad / sum_to(won, best.shape());  // the winners of a tie share it
  };
  const Tensor result(best, {{x, rule}});
  return keepdims ? result : drop_axis(result, axis);
}

// Taking one number off all the scores changes no probability. With the largest taken off, no exp
// can overflow.
inline Tensor log_softmax(const Tensor& x, int64_t axis) {
  const Tensor shifted = x - max(x, axis, true).detach();
  return shifted - log(sum(exp(shifted), axis, true));
}

inline Tensor softmax(const Tensor& x, int64_t axis) { return exp(log_softmax(x, axis)); }

}  // namespace mine
