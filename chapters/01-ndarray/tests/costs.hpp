// Finding out without a clock what a function does with a large input.
#pragma once

#include <gradus/function_ref.hpp>
#include <gradus/ndarray.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {

// The layout of an array that is too large for memory. It has no numbers, so nothing may read it.
inline Array layout_only(const Shape& shape, const Strides& strides, int64_t offset = 0) {
  return {std::make_shared<Storage>(0), float32, shape, strides, offset};
}

// The bytes of all the arrays that `work` makes, whether or not it keeps them.
inline int64_t array_bytes_in(FunctionRef<void()> work) {
  static int64_t bytes;
  bytes = 0;
  const ToyKernels toy("counting-bytes", [] {
    slots::allocate.fill([](int64_t size) {
      bytes += size;
      return slots::allocate.plain()(size);
    });
  });
  work();
  return bytes;
}

}  // namespace gradus::test
