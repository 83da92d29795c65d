// Powers, floor division and remainder: the ops in which integers need care of their own.
#include <gradus/elementwise.hpp>
#include <gradus/kernels.hpp>

namespace gradus {
namespace {

template <class T>
T power(T base, T exponent) {
  if constexpr (std::floating_point<T>) {
    return exponent == 2 ? base * base : std::pow(base, exponent);
  } else {
    if (exponent < 0) throw ValueError("pow: an integer to a negative power is no integer");
    T result = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
      if (exponent % 2 == 1) result *= base;
    }
    return result;
  }
}

template <class T>
struct Division {
  T quotient;
  T remainder;
};

// C++ rounds a quotient towards zero.
template <class T>
Division<T> divide_towards_zero(T a, T b) {
  if constexpr (std::floating_point<T>) {
    // Not trunc(a / b): 1 / 0.1 rounds up to 10, although 0.1 goes into 1 only 9 times.
    const T left_over = std::fmod(a, b);
    return {b == 0 ? a / b : std::round((a - left_over) / b), left_over};
  } else {
    if (b == 0) throw ValueError("floor_divide or remainder: integer division by zero");
    // The processor traps on the least integer divided by -1, where negation just wraps.
    if (std::is_signed_v<T> && b == T(-1)) return {T(-a), 0};
    return {T(a / b), T(a % b)};
  }
}

// Python rounds it down, which is one less when it is negative and not exact.
template <class T>
Division<T> divide_down(T a, T b) {
  const Division<T> result = divide_towards_zero(a, b);
  if (result.remainder == 0 || (result.remainder < 0) == (b < 0)) return result;
  return {T(result.quotient - 1), T(result.remainder + b)};
}

}  // namespace

Kernel builtin::pow = kernel_on<Domain::numbers>("pow", [](auto a, auto b) { return power(a, b); });
Array pow(const Array& a, const Array& b) { return map(builtin::pow, a, b); }

Kernel builtin::floor_divide = kernel_on<Domain::numbers>(
    "floor_divide", [](auto a, auto b) { return divide_down(a, b).quotient; });
Array floor_divide(const Array& a, const Array& b) { return map(builtin::floor_divide, a, b); }

Kernel builtin::remainder = kernel_on<Domain::numbers>(
    "remainder", [](auto a, auto b) { return divide_down(a, b).remainder; });
Array remainder(const Array& a, const Array& b) { return map(builtin::remainder, a, b); }

}  // namespace gradus
