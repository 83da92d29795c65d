// Running totals.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// Each element plus all those before it along `axis`. Integers add up as int64.
Tensor cumsum(const Tensor& x, int64_t axis);

}  // namespace gradus
