// For kernels that exist for float and double alone.
#pragma once

#include <gradus/dtype.hpp>

namespace gradus {

/// `dispatch` for `float32` and `float64`. It refuses every other dtype.
template <class Function>
auto dispatch_floats(DType dtype, const Function& function) {
  if (dtype == float32) return function.template operator()<float>();
  if (dtype == float64) return function.template operator()<double>();
  refuse_dtype(dtype);
}

}  // namespace gradus
