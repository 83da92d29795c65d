// Timing matrix products, for the demo's ladder and for my_ladder.cpp.
#pragma once

#include <demo/ladder.hpp>
#include <gradus/ndarray.hpp>
#include <gradus/ops.hpp>

namespace gradus::demo {

inline Matrix<float> matrix_of(const Array& x) {
  return {x.write<float>(), x.size(0), x.size(1), x.strides()[0], x.strides()[1]};
}

// Small whole numbers, whose sums are exact in any order. The rows start `row_step` apart.
inline Array numbers(int64_t rows, int64_t columns, int64_t row_step) {
  return randint(-4, 5, {rows, row_step}, float32)[{slice(), slice(0, columns)}];
}

// GFLOP/s: each of the n k m terms takes a multiplication and an addition.
inline double rate_of(const Array& a, const Array& b, FunctionRef<void()> multiply) {
  return 2.0 * static_cast<double>(a.numel() * b.size(-1)) / seconds_for(multiply) / 1e9;
}

// A rung adds a product to its `out`. One that gets it wrong is an error.
inline double rate_of_rung(FunctionRef<void(const Product<float>&)> rung, const Array& a,
                           const Array& b) {
  const Array out = zeros({a.size(0), b.size(1)}, float32);
  const Product<float> product = {matrix_of(out), matrix_of(a), matrix_of(b), Output::add_to};
  rung(product);
  if (out.to_vector() != matmul(a, b).to_vector()) throw Error("this rung and matmul disagree");
  return rate_of(a, b, [&] { rung(product); });
}

inline double rate_of_matmul(const Array& a, const Array& b) {
  return rate_of(a, b, [&] { matmul(a, b); });
}

}  // namespace gradus::demo
