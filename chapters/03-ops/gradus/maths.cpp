#include <gradus/kernels.hpp>
#include <gradus/with_numbers.hpp>
#include <numbers>

namespace gradus {

Kernel builtin::exp = kernel_on<Domain::floats>("exp", [](auto x) { return std::exp(x); });
Array exp(const Array& x) { return map(builtin::exp, x); }

Kernel builtin::log = kernel_on<Domain::floats>("log", [](auto x) { return std::log(x); });
Array log(const Array& x) { return map(builtin::log, x); }

Kernel builtin::sqrt = kernel_on<Domain::floats>("sqrt", [](auto x) { return std::sqrt(x); });
Array sqrt(const Array& x) { return map(builtin::sqrt, x); }

Kernel builtin::sin = kernel_on<Domain::floats>("sin", [](auto x) { return std::sin(x); });
Array sin(const Array& x) { return map(builtin::sin, x); }

Kernel builtin::cos = kernel_on<Domain::floats>("cos", [](auto x) { return std::cos(x); });
Array cos(const Array& x) { return map(builtin::cos, x); }

Kernel builtin::tanh = kernel_on<Domain::floats>("tanh", [](auto x) { return std::tanh(x); });
Array tanh(const Array& x) { return map(builtin::tanh, x); }

Kernel builtin::erf = kernel_on<Domain::floats>("erf", [](auto x) { return std::erf(x); });
Array erf(const Array& x) { return map(builtin::erf, x); }

// erfc(-t) is 1 + erf(t), without the cancellation that would wipe out the far left tail.
Kernel builtin::norm_cdf = kernel_on<Domain::floats>(
    "norm_cdf", [](auto x) { return std::erfc(-x / std::numbers::sqrt2) / 2; });
Array norm_cdf(const Array& x) { return map(builtin::norm_cdf, x); }

Kernel builtin::abs = kernel_on<Domain::numbers>(
    "abs", [](auto x) { return std::abs(+x); });  // + makes a uint8 an int
Array abs(const Array& x) { return map(builtin::abs, x); }

Kernel builtin::sign = kernel_on<Domain::numbers>(
    "sign", [](auto x) { return std::isnan(x) ? x : (x > 0) - (x < 0); });
Array sign(const Array& x) { return map(builtin::sign, x); }

Array safe_log(const Array& x) { return log(maximum(x, safe_floor)); }

Array safe_sqrt(const Array& x) { return sqrt(maximum(x, 0)); }

}  // namespace gradus
