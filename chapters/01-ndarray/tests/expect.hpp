// Comparing arrays in tests. Each check takes a likely cause after <<, like GoogleTest's own.
#pragma once

#include <gtest/gtest.h>

#include <gradus/ndarray.hpp>
#include <tests/error_message.hpp>
#include <tests/seed.hpp>

// EXPECT_SAME(actual, expected): the same shape and exactly the same values; NaN equals NaN.
// `expected` is an array or a literal such as {{1, 2}, {3, 4}}. Dtypes are not compared.
#define EXPECT_SAME(...) EXPECT_PRED_FORMAT1(gradus::test::verdict, gradus::test::same(__VA_ARGS__))
#define ASSERT_SAME(...) ASSERT_PRED_FORMAT1(gradus::test::verdict, gradus::test::same(__VA_ARGS__))

// EXPECT_CLOSE(actual, expected, tolerance = 1e-6): the same, within tolerance * (1 + |expected|).
#define EXPECT_CLOSE(...) \
  EXPECT_PRED_FORMAT1(gradus::test::verdict, gradus::test::close(__VA_ARGS__))
#define ASSERT_CLOSE(...) \
  ASSERT_PRED_FORMAT1(gradus::test::verdict, gradus::test::close(__VA_ARGS__))

namespace gradus::test {

// An array, a literal, or a later chapter's type that keeps its array in data().
struct Numbers {
  Numbers(Array values) : array(std::move(values)) {}
  Numbers(std::initializer_list<Nested> literal) : array(gradus::array(literal, float64)) {}
  Numbers(Number auto number) : array(gradus::array(number, float64)) {}

  template <class T>
  requires requires(T x) { Array(x.data()); }
  Numbers(const T& holder) : array(holder.defined() ? holder.data() : Array()) {}

  Array array;
};

template <class T>
void collect_numbers(const Array& array, int64_t axis, const T* first, std::vector<double>& found) {
  if (axis == array.ndim()) return found.push_back(static_cast<double>(*first));
  const int64_t extent = array.size(axis), stride = array.strides()[axis];
  for (int64_t i = 0; i < extent; ++i) collect_numbers(array, axis + 1, first + i * stride, found);
}

// As to_vector, but without the library's copy, which is an exercise and may not be written yet.
inline std::vector<double> numbers_of(const Array& array) {
  std::vector<double> found;
  if (array.numel() == 0) return found;
  dispatch(array.dtype(), [&]<class T>() { collect_numbers(array, 0, array.read<T>(), found); });
  return found;
}

// As to(dtype), likewise.
inline Array numbers_as(const Array& array, DType dtype) {
  if (array.dtype() == dtype) return array;
  const std::vector<double> numbers = numbers_of(array);
  return generate(array.shape(), dtype, cpu, [&](int64_t i) { return numbers[i]; });
}

inline bool agree(const Array& actual, const Array& expected, double tolerance) {
  if (!actual.defined() || actual.shape() != expected.shape()) return false;
  const std::vector<double> found = numbers_of(actual);
  const std::vector<double> wanted = numbers_of(expected);
  return std::equal(found.begin(), found.end(), wanted.begin(), [&](double a, double b) {
    if (!std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b));
    return std::abs(a - b) <= tolerance * (1 + std::abs(b));
  });
}

inline std::string with_shape(const Array& array, std::string_view label) {
  return describe(array, label, array.defined() ? "of shape " + to_string(array.shape()) : "");
}

inline testing::AssertionResult close(const Numbers& actual, const Numbers& expected,
                                      double tolerance = 1e-6) {
  if (agree(actual.array, expected.array, tolerance)) return testing::AssertionSuccess();
  // Dtypes are not compared, so show both in the same one unless that would change the numbers.
  const Array alike =
      actual.array.defined() ? numbers_as(expected.array, actual.array.dtype()) : Array();
  const Array& shown = agree(alike, expected.array, 1e-7) ? alike : expected.array;
  return testing::AssertionFailure() << with_shape(shown, "expected ") << '\n'
                                     << with_shape(actual.array, "  actual ");
}

inline testing::AssertionResult same(const Numbers& actual, const Numbers& expected) {
  return close(actual, expected, 0);
}

inline testing::AssertionResult verdict(const char* /*code*/, testing::AssertionResult result) {
  return result;
}

}  // namespace gradus::test

namespace gradus {

// Without this, GoogleTest would print a shape as a container: { 2, 3 }.
inline void PrintTo(const Ints& list, std::ostream* stream) { *stream << list; }

}  // namespace gradus
