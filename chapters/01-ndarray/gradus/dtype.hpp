// What the bytes of an array mean.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <gradus/printable.hpp>
#include <limits>

namespace gradus {

using std::int32_t;
using std::int64_t;
using std::uint8_t;

/// The type of an array's elements. Each can stand in for those before it.
enum class DType : uint8_t { boolean, uint8, int32, int64, float32, float64 };
using enum DType;

/// How many those are.
inline constexpr int dtype_count = 6;

/// Chapter 22 brings two more, which only store numbers. Ops read them as `float32`.
inline constexpr DType float16{6}, bfloat16{7};
constexpr bool is_half(DType dtype) { return dtype == float16 || dtype == bfloat16; }

/// The three families of dtypes.
enum class Kind : uint8_t { boolean, integer, floating };

/// The error for a dtype that some code does not know.
[[noreturn]] void refuse_dtype(DType dtype);

/// Whether `dtype` is one of the floats.
constexpr bool is_floating(DType dtype) { return dtype >= float32 && dtype <= bfloat16; }

/// The family that `dtype` belongs to.
constexpr Kind kind_of(DType dtype) {
  if (dtype > bfloat16) refuse_dtype(dtype);
  if (dtype == boolean) return Kind::boolean;
  return is_floating(dtype) ? Kind::floating : Kind::integer;
}

/// The dtype of floating literals: `float32`, unless `set_default_dtype` has changed it.
DType default_dtype();

/// Makes `float32` or `float64` the default, for the whole process.
void set_default_dtype(DType dtype);

/// The dtype that a literal of this kind gets: `boolean`, `int64` or the default dtype.
DType literal_dtype(Kind kind);

/// The name of a dtype, such as `float32`.
std::string to_string(DType dtype);
template <>
inline constexpr bool is_printable<DType> = true;

/// Turns a dtype, known at run time, into a C++ type: calls `function<T>()` with the right `T`.
template <class Function>
constexpr auto dispatch(DType dtype, const Function& function) {
  if (dtype == float32) return function.template operator()<float>();
  if (dtype == float64) return function.template operator()<double>();
  if (dtype == int64) return function.template operator()<int64_t>();
  if (dtype == int32) return function.template operator()<int32_t>();
  if (dtype == uint8) return function.template operator()<uint8_t>();
  if (dtype == boolean) return function.template operator()<bool>();
  refuse_dtype(dtype);
}

/// The dtype that stores a C++ `T`. Integer types with none of their own go in `int64`.
template <class T>
constexpr DType dtype_of() {
  if (std::same_as<T, bool>) return boolean;
  if (std::same_as<T, uint8_t>) return uint8;
  if (std::same_as<T, int32_t>) return int32;
  if (std::same_as<T, float>) return float32;
  return std::integral<T> ? int64 : float64;
}

/// The bytes that one element takes.
constexpr int64_t item_size(DType dtype) {
  return is_half(dtype) ? 2 : dispatch(dtype, []<class T>() { return int64_t{sizeof(T)}; });
}

/// `static_cast`, with an answer where C++ has none: on the way to an integer, NaN becomes 0 and
/// a float beyond the type's range becomes its nearest end.
template <class To, class From>
To convert(From x) {
  if constexpr (std::floating_point<From> && kind_of(dtype_of<To>()) == Kind::integer) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(x)) return 0;
    if (x <= static_cast<From>(Limits::min())) return Limits::min();
    if (x >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return static_cast<To>(x);
}

}  // namespace gradus
