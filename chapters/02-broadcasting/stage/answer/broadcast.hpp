// How arrays of different shapes meet.
#pragma once

#include "array.hpp"

namespace mine {

// Shapes line up from the right. A missing axis counts as 1, and a 1 stretches.
inline Ints broadcast_shapes(Ints a, Ints b) {
  while (a.size() < b.size()) a.insert(a.begin(), 1);
  while (b.size() < a.size()) b.insert(b.begin(), 1);
  for (size_t axis = 0; axis < a.size(); ++axis) {
    require(a[axis] == b[axis] || a[axis] == 1 || b[axis] == 1, "the shapes do not broadcast");
    if (a[axis] == 1) a[axis] = b[axis];
  }
  return a;
}

// A step along a stretched axis goes nowhere, so nothing is copied.
inline Array broadcast_to(const Array& array, const Ints& shape) {
  require(broadcast_shapes(array.shape(), shape) == shape, "broadcast_to: it can only stretch");
  Ints strides(shape.size(), 0);
  const size_t added = shape.size() - array.shape().size();
  for (size_t axis = 0; axis < array.shape().size(); ++axis) {
    if (array.shape()[axis] == shape[added + axis]) strides[added + axis] = array.strides()[axis];
  }
  return array.view(shape, strides);
}

}  // namespace mine
