// Putting elements in order.
#pragma once

#include <gradus/select.hpp>

namespace gradus {

/// All the elements along `axis`, the smallest first or the largest, and where each was. NaN is
/// larger than any number, and equal elements keep their order.
inline TopK sort(const Tensor& x, int64_t axis = -1, Take first = Take::smallest) {
  return topk(x, x.size(wrap_axis(axis, x.ndim(), "sort")), axis, first);
}

}  // namespace gradus
