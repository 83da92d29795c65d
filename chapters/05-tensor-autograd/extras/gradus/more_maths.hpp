// Further functions of each element.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// The whole number below, above and nearest, in the dtype of `x`. A half goes to the even
/// neighbour. The slope is 0.
Tensor floor(const Tensor& x);
Tensor ceil(const Tensor& x);
Tensor round(const Tensor& x);

/// `log(1 + x)` and `exp(x) - 1`, which keep the digits of a tiny `x`.
Tensor log1p(const Tensor& x);
Tensor expm1(const Tensor& x);

/// Logarithms to other bases.
Tensor log2(const Tensor& x);
Tensor log10(const Tensor& x);

}  // namespace gradus
