// Every binary op again, with a plain number on one side. These are templates so that they serve
// `Array` now and `Tensor` later: each turns the number into an array of rank 0.
#pragma once

#include <gradus/elementwise.hpp>
#include <gradus/promote.hpp>

namespace gradus {

/// An array, or something that stands for one.
template <class T>
concept ArrayLike = std::same_as<decltype(std::declval<T>().dtype()), DType>;

namespace detail {

/// `number`, ready to meet `x`.
Array like(const ArrayLike auto& x, Scalar number) {
  return number_for(is_half(x.dtype()) ? float32 : x.dtype(), number);
}

/// The same for an op that computes in floats, where `uint8 / 256` needs no 256 in a `uint8`.
Array float_like(const ArrayLike auto& x, Scalar number) {
  return number_for(floating_type(x.dtype()), number);
}

/// The same for a comparison, where `uint8 < 300` needs no 300 in a `uint8` either.
Array wide_like(const ArrayLike auto& x, Scalar number) {
  return number_for(promote_types(x.dtype(), int64), number);
}

}  // namespace detail

/// Arithmetic with a plain number, which takes the array's dtype unless it is of a higher kind.
auto operator+(const ArrayLike auto& a, Scalar b) { return a + detail::like(a, b); }
auto operator+(Scalar a, const ArrayLike auto& b) { return detail::like(b, a) + b; }
auto operator-(const ArrayLike auto& a, Scalar b) { return a - detail::like(a, b); }
auto operator-(Scalar a, const ArrayLike auto& b) { return detail::like(b, a) - b; }
auto operator*(const ArrayLike auto& a, Scalar b) { return a * detail::like(a, b); }
auto operator*(Scalar a, const ArrayLike auto& b) { return detail::like(b, a) * b; }
auto operator/(const ArrayLike auto& a, Scalar b) { return a / detail::float_like(a, b); }
auto operator/(Scalar a, const ArrayLike auto& b) { return detail::float_like(b, a) / b; }

/// Comparisons with a plain number, which need not fit the dtype of the array.
auto operator==(const ArrayLike auto& a, Scalar b) { return a == detail::wide_like(a, b); }
auto operator==(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) == b; }
auto operator!=(const ArrayLike auto& a, Scalar b) { return a != detail::wide_like(a, b); }
auto operator!=(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) != b; }
auto operator<(const ArrayLike auto& a, Scalar b) { return a < detail::wide_like(a, b); }
auto operator<(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) < b; }
auto operator<=(const ArrayLike auto& a, Scalar b) { return a <= detail::wide_like(a, b); }
auto operator<=(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) <= b; }
auto operator>(const ArrayLike auto& a, Scalar b) { return a > detail::wide_like(a, b); }
auto operator>(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) > b; }
auto operator>=(const ArrayLike auto& a, Scalar b) { return a >= detail::wide_like(a, b); }
auto operator>=(Scalar a, const ArrayLike auto& b) { return detail::wide_like(b, a) >= b; }

/// The other binary ops, with a plain number on either side.
auto pow(const ArrayLike auto& a, Scalar b) { return pow(a, detail::like(a, b)); }
auto pow(Scalar a, const ArrayLike auto& b) { return pow(detail::like(b, a), b); }
auto floor_divide(const ArrayLike auto& a, Scalar b) { return floor_divide(a, detail::like(a, b)); }
auto floor_divide(Scalar a, const ArrayLike auto& b) { return floor_divide(detail::like(b, a), b); }
auto remainder(const ArrayLike auto& a, Scalar b) { return remainder(a, detail::like(a, b)); }
auto remainder(Scalar a, const ArrayLike auto& b) { return remainder(detail::like(b, a), b); }
auto maximum(const ArrayLike auto& a, Scalar b) { return maximum(a, detail::like(a, b)); }
auto maximum(Scalar a, const ArrayLike auto& b) { return maximum(detail::like(b, a), b); }
auto minimum(const ArrayLike auto& a, Scalar b) { return minimum(a, detail::like(a, b)); }
auto minimum(Scalar a, const ArrayLike auto& b) { return minimum(detail::like(b, a), b); }

/// `where`, with a plain number for the false side.
auto where(const ArrayLike auto& condition, const ArrayLike auto& a, Scalar b) {
  return where(condition, a, detail::like(a, b));
}

/// `where`, with a plain number for the true side.
auto where(const ArrayLike auto& condition, Scalar a, const ArrayLike auto& b) {
  return where(condition, detail::like(b, a), b);
}

/// `where`, with plain numbers for both sides.
auto where(const ArrayLike auto& condition, Scalar a, Scalar b) {
  return where(condition, full({}, a), b);
}

}  // namespace gradus
