// Arrays made by a rule.
#pragma once

#include <gradus/array.hpp>

namespace gradus {

/// An array whose element number `i`, counting row after row, is `element(i)`.
template <class Function>
Array generate(const Shape& shape, DType dtype, Device device, Function element) {
  Array result = empty(shape, is_half(dtype) ? float32 : dtype, device);
  dispatch(result.dtype(), [&, count = result.numel()]<class T>() {
    T* out = result.write<T>();
    for (int64_t i = 0; i < count; ++i) out[i] = convert<T>(element(i));
  });
  return result.to(dtype);
}

/// Every element is `value`, and the dtype is that of `value` as a literal.
Array full(const Shape& shape, Scalar value);
/// Every element is `value`.
Array full(const Shape& shape, Scalar value, DType dtype, Device device = cpu);
/// Every element is 0.
Array zeros(const Shape& shape, DType dtype = default_dtype(), Device device = cpu);
/// Every element is 1.
Array ones(const Shape& shape, DType dtype = default_dtype(), Device device = cpu);
/// The `n` by `n` identity matrix.
Array eye(int64_t n, DType dtype = default_dtype(), Device device = cpu);
/// Ones on the diagonal of a matrix that need not be square.
Array eye(int64_t rows, int64_t columns, DType dtype = default_dtype(), Device device = cpu);

/// 0, 1, 2, ... up to but not including `stop`.
Array arange(Scalar stop);
/// `start`, `start + step`, ... up to but not including `stop`; `int64` if all are integers.
Array arange(Scalar start, Scalar stop, Scalar step = 1);
/// The same with a given dtype. Only floats can take fractions.
Array arange(Scalar start, Scalar stop, Scalar step, DType dtype, Device device = cpu);

/// `count` evenly spaced numbers from `start` to `stop`, both included. Only floats can take
/// fractions.
Array linspace(double start, double stop, int64_t count, DType dtype = default_dtype(),
               Device device = cpu);

}  // namespace gradus
