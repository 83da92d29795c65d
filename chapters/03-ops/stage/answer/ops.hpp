// Arithmetic on whole arrays.
#pragma once

#include <cmath>
#include <functional>

#include "broadcast.hpp"

namespace mine {

// The loop behind all the others: target = f(target, source), element by element.
void update(const Array& target, const Array& source, auto f) {
  const std::vector<double> values = broadcast_to(source, target.shape()).to_vector();
  target.for_each([&f, next = values.begin()](double& x) mutable { x = f(x, *next++); });
}

Array map(const Array& a, auto f) {
  std::vector<double> values = a.to_vector();
  for (double& x : values) x = f(x);
  return {std::move(values), a.shape()};
}

Array zip(const Array& a, const Array& b, auto f) {
  const Ints shape = broadcast_shapes(a.shape(), b.shape());
  const Array result(broadcast_to(a, shape).to_vector(), shape);
  update(result, b, f);
  return result;
}

inline Array operator+(const Array& a, const Array& b) { return zip(a, b, std::plus()); }
inline Array operator-(const Array& a, const Array& b) { return zip(a, b, std::minus()); }
inline Array operator*(const Array& a, const Array& b) { return zip(a, b, std::multiplies()); }
inline Array operator/(const Array& a, const Array& b) { return zip(a, b, std::divides()); }

inline Array exp(const Array& a) {
  return map(a, [](double x) { return std::exp(x); });
}

inline Array log(const Array& a) {
  return map(a, [](double x) { return std::log(x); });
}

inline Array tanh(const Array& a) {
  return map(a, [](double x) { return std::tanh(x); });
}

// [rows, inner] times [inner, columns]. The innermost loop runs along rows of b and of the result,
// which lie side by side in memory.
inline Array matmul(const Array& a, const Array& b) {
  require(a.shape().size() == 2 && b.shape().size() == 2, "matmul: it takes two matrices");
  require(a.shape()[1] == b.shape()[0], "matmul: the inner extents must be equal");
  const int64_t rows = a.shape()[0], inner = a.shape()[1], columns = b.shape()[1];
  const std::vector<double> left = a.to_vector(), right = b.to_vector();
  std::vector<double> product(rows * columns, 0.0);
  for (int64_t i = 0; i < rows; ++i) {
    for (int64_t k = 0; k < inner; ++k) {
      const double factor = left[i * inner + k];
      for (int64_t j = 0; j < columns; ++j) {
        product[i * columns + j] += factor * right[k * columns + j];
      }
    }
  }
  return {std::move(product), {rows, columns}};
}

// Broadcasting in reverse. Stretched over `a`, each total meets all the elements that are its own.
inline Array sum_to(const Array& a, const Ints& shape) {
  const Array totals = full(shape, 0);
  update(broadcast_to(totals, a.shape()), a, std::plus());
  return totals;
}

}  // namespace mine
