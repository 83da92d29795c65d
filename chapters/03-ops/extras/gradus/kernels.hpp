// The kernel of every elementwise op, by name, so that a later chapter can replace its loops.
#pragma once

#include <gradus/map.hpp>

namespace gradus::builtin {

/// The kernel behind each elementwise op. No two have the same name.
extern Kernel add, subtract, multiply, divide, negate, pow, floor_divide, remainder;
extern Kernel exp, log, sqrt, sin, cos, tanh, erf, norm_cdf, abs, sign;
extern Kernel sigmoid, silu, gelu, gelu_tanh;
extern Kernel equal, not_equal, less, less_equal, greater, greater_equal;
extern Kernel where, maximum, minimum;

}  // namespace gradus::builtin
