// Four ops on the rows of a matrix. `x` is [rows, columns], floating, and no row is all one number.
// Each has first and second derivatives.
#pragma once

#include <gradus/reductions.hpp>

namespace gradus::practice {

/// [rows, columns]: each row from right to left.
Tensor mirrored(const Tensor& x);

/// [rows]: the length of each row, which is the root of the sum of its squares.
Tensor lengths(const Tensor& x);

/// [rows, columns]: each row less its mean, over its `std`.
Tensor standardised(const Tensor& x);

/// [rows, 1]: the log of the mean of `exp` of each row, without overflow.
Tensor smooth_peak(const Tensor& x);

}  // namespace gradus::practice
