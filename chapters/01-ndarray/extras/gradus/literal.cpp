#include <gradus/literal.hpp>

namespace gradus {

Nested::Nested(std::initializer_list<Nested> items) {
  if (items.size() > 0) shape = items.begin()->shape;
  for (const Nested& item : items) {
    if (item.shape != shape) {
      throw ShapeError("array: ragged nesting: one item has shape {} and another {}", shape,
                       item.shape);
    }
    numbers.insert(numbers.end(), item.numbers.begin(), item.numbers.end());
  }
  shape.insert(shape.begin(), std::ssize(items));
}

Array array(const Nested& literal) {
  Kind kind = literal.numbers.empty() ? Kind::floating : Kind::boolean;
  for (const Scalar& number : literal.numbers) kind = std::max(kind, number.kind());
  return array(literal, literal_dtype(kind));
}

Array array(const Nested& literal, DType dtype, Device device) {
  if (is_half(dtype)) return array(literal, float32, device).to(dtype);
  Array result = empty(literal.shape, dtype, device);
  dispatch(dtype, [&]<class T>() {
    T* out = result.write<T>();
    for (const Scalar& number : literal.numbers) *out++ = number.as<T>();
  });
  return result;
}

}  // namespace gradus
