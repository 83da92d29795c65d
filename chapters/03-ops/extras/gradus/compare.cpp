#include <gradus/create.hpp>
#include <gradus/elementwise.hpp>
#include <gradus/kernels.hpp>

namespace gradus {

Kernel builtin::equal =
    kernel_on<Domain::everything>("equal", [](auto a, auto b) { return a == b; });
Array operator==(const Array& a, const Array& b) { return map(builtin::equal, a, b); }

Kernel builtin::not_equal =
    kernel_on<Domain::everything>("not_equal", [](auto a, auto b) { return a != b; });
Array operator!=(const Array& a, const Array& b) { return map(builtin::not_equal, a, b); }

Kernel builtin::less = kernel_on<Domain::everything>("less", [](auto a, auto b) { return a < b; });
Array operator<(const Array& a, const Array& b) { return map(builtin::less, a, b); }

Kernel builtin::less_equal =
    kernel_on<Domain::everything>("less_equal", [](auto a, auto b) { return a <= b; });
Array operator<=(const Array& a, const Array& b) { return map(builtin::less_equal, a, b); }

Kernel builtin::greater =
    kernel_on<Domain::everything>("greater", [](auto a, auto b) { return a > b; });
Array operator>(const Array& a, const Array& b) { return map(builtin::greater, a, b); }

Kernel builtin::greater_equal =
    kernel_on<Domain::everything>("greater_equal", [](auto a, auto b) { return a >= b; });
Array operator>=(const Array& a, const Array& b) { return map(builtin::greater_equal, a, b); }

// NaN is the one value that differs from itself.
Array isnan(const Array& x) { return map(builtin::not_equal, x, x); }

Array logical_and(const Array& a, const Array& b) { return minimum(a.to(boolean), b.to(boolean)); }
Array logical_or(const Array& a, const Array& b) { return maximum(a.to(boolean), b.to(boolean)); }
Array logical_xor(const Array& a, const Array& b) { return a.to(boolean) != b.to(boolean); }
Array logical_not(const Array& x) { return x == zeros({}, x.dtype()); }

}  // namespace gradus
