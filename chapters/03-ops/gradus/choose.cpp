#include <gradus/kernels.hpp>
#include <gradus/with_numbers.hpp>

namespace gradus {

// A choice, and not c * a + (1 - c) * b: 0 times a NaN or an infinity on the unused side is NaN.
Kernel builtin::where =
    kernel_on<Domain::everything>("where", [](auto c, auto a, auto b) { return c != 0 ? a : b; });

Array where(const Array& condition, const Array& a, const Array& b) {
  if (condition.dtype() != boolean) {
    throw DTypeError("where: the condition is {}, not bool; use a comparison", condition.dtype());
  }
  // The condition has no say in the dtype.
  const DType dtype = result_type(std::array{a, b});
  return map(builtin::where, condition, a.to(dtype), b.to(dtype));
}

Kernel builtin::maximum = kernel_on<Domain::everything>(
    "maximum", [](auto a, auto b) { return a > b || std::isnan(a) ? a : b; });
Array maximum(const Array& a, const Array& b) { return map(builtin::maximum, a, b); }

Kernel builtin::minimum = kernel_on<Domain::everything>(
    "minimum", [](auto a, auto b) { return a < b || std::isnan(a) ? a : b; });
Array minimum(const Array& a, const Array& b) { return map(builtin::minimum, a, b); }

Array clip(const Array& x, Scalar low, Scalar high) { return minimum(maximum(x, low), high); }

}  // namespace gradus
