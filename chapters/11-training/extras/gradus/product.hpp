// One matrix product on raw memory: an inner loop for Part IV, which Part III makes fast.
#pragma once

#include <gradus/dtype.hpp>
#include <gradus/slot.hpp>

namespace gradus {

/// Memory seen as a matrix. It owns nothing.
template <class T>
struct Matrix {
  T* first;
  int64_t rows, columns;
  int64_t row_step, column_step;

  /// The element in row `i` and column `j`.
  T& operator()(int64_t i, int64_t j) const { return first[i * row_step + j * column_step]; }

  /// Up to `height` rows and `width` columns, from that element on.
  Matrix block(int64_t i, int64_t j, int64_t height, int64_t width) const {
    return {&(*this)(i, j), height < rows - i ? height : rows - i,
            width < columns - j ? width : columns - j, row_step, column_step};
  }

  /// The same memory with rows and columns swapped.
  Matrix transposed() const { return {first, columns, rows, column_step, row_step}; }

  /// The same matrix, for reading only.
  operator Matrix<const T>() const requires(!std::is_const_v<T>) {
    return {first, rows, columns, row_step, column_step};
  }
};

/// What becomes of the numbers that an output held.
enum class Output : bool { overwrite, add_to };

/// `out` [n, m] gets `a` [n, k] times `b` [k, m]. No extent is 0. The columns of `out` have step 1,
/// and it overlaps neither factor, nor itself.
template <class T>
struct Product {
  Matrix<T> out;
  Matrix<const T> a, b;
  Output output = Output::overwrite;
};

namespace slots {

/// Computes a product of floats, or of doubles.
extern Slot<void(const Product<float>&)> product32;
extern Slot<void(const Product<double>&)> product64;

}  // namespace slots

/// Computes a product with the kernels in use.
inline void compute(const Product<float>& product) { slots::product32(product); }
inline void compute(const Product<double>& product) { slots::product64(product); }

}  // namespace gradus
