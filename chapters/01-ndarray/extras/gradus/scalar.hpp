// A plain number of any C++ type.
#pragma once

#include <gradus/dtype.hpp>
#include <gradus/error.hpp>
#include <type_traits>

namespace gradus {

/// Any built-in integer or floating type, or `bool`.
template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A bool, an integer or a floating number, kept exactly until a dtype is chosen for it.
class Scalar {
 public:
  /// Any number converts to a `Scalar`.
  template <Number T>
  Scalar(T x)
      : kind_(kind_of(dtype_of<T>())), integer_(convert<int64_t>(x)), real_(convert<double>(x)) {}

  /// Whether it was given as a bool, an integer or a floating number.
  Kind kind() const { return kind_; }

  /// The number as a `T`. An integer type drops any fraction, and refuses what it cannot hold.
  template <Number T>
  T as() const {
    if constexpr (kind_of(dtype_of<T>()) == Kind::integer) {
      using Limits = std::numeric_limits<T>;
      const double whole = std::trunc(real_);
      const bool in_range =
          whole >= convert<double>(Limits::min()) && whole <= convert<double>(Limits::max());
      if (!in_range || is_beyond_int64()) {
        throw ValueError("{} does not fit in {}; use a wider dtype", real_, dtype_of<T>());
      }
      return static_cast<T>(integer_);
    } else {
      return static_cast<T>(real_);
    }
  }

 private:
  // `real_` alone cannot tell: the largest int64, as a double, rounds up to 2^63.
  bool is_beyond_int64() const {
    return real_ >= 0x1p63 && (kind_ == Kind::floating || integer_ < 0);
  }

  Kind kind_;
  int64_t integer_;  // a double alone would round integers beyond 2^53
  double real_;
};

}  // namespace gradus
