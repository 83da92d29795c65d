// Arrays written out in the program.
#pragma once

#include <gradus/array.hpp>

namespace gradus {

/// A number, or a list in braces of what are again `Nested`: `{{1, 2}, {3, 4}}`.
struct Nested {
  /// A single number, with no axes.
  template <Number T>
  Nested(T number) : numbers{Scalar(number)} {}

  /// Refuses items of different shapes.
  Nested(std::initializer_list<Nested> items);

  Shape shape;
  std::vector<Scalar> numbers;
};

/// An array of these numbers: `int64` if all are integers, the default dtype if any is floating.
Array array(const Nested& literal);

/// An array of these numbers with the given dtype.
Array array(const Nested& literal, DType dtype, Device device = cpu);

/// A copy of a vector, with the dtype of its elements.
template <Number T>
Array array(const std::vector<T>& numbers) {
  Array result = empty({std::ssize(numbers)}, dtype_of<T>());
  dispatch(result.dtype(),
           [&]<class U>() { std::copy(numbers.begin(), numbers.end(), result.write<U>()); });
  return result;
}

/// A copy of a vector, converted to `dtype`.
template <Number T>
Array array(const std::vector<T>& numbers, DType dtype, Device device = cpu) {
  return array(numbers).to(dtype).to(device);
}

}  // namespace gradus
