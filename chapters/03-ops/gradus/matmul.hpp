// The matrix product.
#pragma once

#include <gradus/array.hpp>
#include <gradus/slot.hpp>

namespace gradus {

/// [n, k] times [k, m] gives [n, m]. A vector counts as a row on the left and as a column on the
/// right, and that axis is then dropped. Axes before the last two are batches, which broadcast.
Array matmul(const Array& a, const Array& b);

/// The shape of that product, or an error that says why there is none.
Shape matmul_shape(const Shape& a, const Shape& b);

/// Multiplies contiguous matrices: `a` is [n, k], `b` is [k, m], and `out`, which is [n, m],
/// starts as zeros. It exists for the C++ type of each dtype but bool.
template <class T>
void multiply_matrices(const T* a, const T* b, T* out, int64_t n, int64_t k, int64_t m);

namespace detail {

/// The axes before the last two.
Shape batch_of(const Shape& shape);

/// Does a matmul of any ranks with `multiply`, which need only handle ranks of 2 and more.
template <class T>
T with_matrices(const T& a, const T& b, T (*multiply)(const T&, const T&)) {
  const Shape shape = matmul_shape(a.shape(), b.shape());
  T left = a.ndim() == 1 ? a.unsqueeze(0) : a;
  const T right = b.ndim() == 1 ? b.unsqueeze(1) : b;
  // Every batch meets the same matrix, so the batches are just more rows of one large product.
  if (right.ndim() == 2 && left.ndim() > 2) left = left.flatten(0, -2);
  T product = multiply(left, right);
  return product.shape() == shape ? product : product.reshape(shape);
}

}  // namespace detail

namespace slots {

/// [..., n, k] times [..., k, m], with equal batch shapes, one dtype and any strides.
extern Slot<Array(const Array& a, const Array& b)> matmul;

}  // namespace slots

}  // namespace gradus
