#include <gradus/elementwise.hpp>
#include <gradus/kernels.hpp>

namespace gradus {

Kernel builtin::add = kernel_on<Domain::everything>("add", [](auto a, auto b) { return a + b; });
Array operator+(const Array& a, const Array& b) { return map(builtin::add, a, b); }

Kernel builtin::subtract = kernel_on<Domain::numbers>("sub", [](auto a, auto b) { return a - b; });
Array operator-(const Array& a, const Array& b) { return map(builtin::subtract, a, b); }

Kernel builtin::multiply =
    kernel_on<Domain::everything>("mul", [](auto a, auto b) { return a * b; });
Array operator*(const Array& a, const Array& b) { return map(builtin::multiply, a, b); }

Kernel builtin::divide = kernel_on<Domain::floats>("div", [](auto a, auto b) { return a / b; });
Array operator/(const Array& a, const Array& b) { return map(builtin::divide, a, b); }

Kernel builtin::negate = kernel_on<Domain::numbers>("neg", [](auto x) { return -x; });
Array operator-(const Array& x) { return map(builtin::negate, x); }

}  // namespace gradus
