// Arrays of the library under test, made from grids.
#pragma once

#include "library.hpp"

namespace stage {

using mine::Array;

inline Array array(const Grid& grid) { return Array(Doubles(grid.values), Ints(grid.shape)); }
inline Array array(const Ints& shape, const Doubles& values) { return array(Grid{shape, values}); }

// The same elements as a view whose strides are out of order, and that starts part-way in.
// It is a template, so that it is compiled only for the steps that have views.
template <class A = Array>
A awkward(const Grid& grid) {
  if (grid.shape.empty()) return array(grid);
  const int64_t last = std::ssize(grid.shape) - 1;
  Ints shape = grid.shape;
  std::swap(shape[0], shape[last]);
  ++shape[0];
  A larger = array(tabulate(shape, [&](Ints index) {
    if (--index[0] < 0) return -99.0;
    std::swap(index[0], index[last]);
    return grid.at(index);
  }));
  return larger.narrow(0, 1, shape[0] - 1).transpose(0, last);
}

inline const char* const of_views =
    "The operands are views here. Do you go by their strides and their offset?";

}  // namespace stage
