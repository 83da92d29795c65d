// Several tensors, end to end or side by side.
#pragma once

#include "reduce.hpp"

namespace mine {

// Each piece fills one stretch of the result, and that stretch of the gradient is its own.
inline Tensor cat(const std::vector<Tensor>& pieces, int64_t axis) {
  const Ints across = kept_shape(pieces.at(0).shape(), axis);
  Ints shape = across;
  shape[axis] = 0;
  for (const Tensor& piece : pieces) {
    require(kept_shape(piece.shape(), axis) == across, "cat: only one axis may differ");
    shape[axis] += piece.shape()[axis];
  }
  const Array whole = full(shape, 0);
  std::vector<Tensor::Edge> edges;
  int64_t start = 0;
  for (const Tensor& piece : pieces) {
    const int64_t count = piece.shape()[axis];
    update(whole.narrow(axis, start, count), piece.data(), std::plus());
    edges.push_back({piece, [=](const Array& grad) { return grad.narrow(axis, start, count); }});
    start += count;
  }
  return {whole, edges};
}

inline Tensor stack(const std::vector<Tensor>& pieces, int64_t axis) {
  std::vector<Tensor> layers;
  for (const Tensor& piece : pieces) {
    Ints shape = piece.shape();
    require(axis <= std::ssize(shape), "stack: the axis is out of range");
    shape.insert(shape.begin() + axis, 1);
    layers.push_back(piece.reshape(shape));
  }
  return cat(layers, axis);
}

}  // namespace mine
