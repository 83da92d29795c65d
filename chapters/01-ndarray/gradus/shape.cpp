#include <gradus/error.hpp>
#include <gradus/shape.hpp>

namespace gradus {

std::string to_string(const Ints& list) {
  std::string text;
  for (const int64_t number : list) text += (text.empty() ? "" : ", ") + std::to_string(number);
  return "[" + text + "]";
}

int64_t numel(const Shape& shape) {
  if (std::ssize(shape) > max_ndim) {
    throw ShapeError("an array has at most {} axes, not {}", max_ndim, shape.size());
  }
  // Empty axes are left out of the product, so that the strides cannot overflow either.
  constexpr int64_t most = int64_t{1} << 59;  // times 8 bytes, this still fits in an int64_t
  int64_t count = 1;
  bool empty = false;
  for (const int64_t extent : shape) {
    if (extent < 0) throw ShapeError("shape {} has a negative extent", shape);
    if (extent == 0) {
      empty = true;
    } else if (__builtin_mul_overflow(count, extent, &count) || count > most) {
      throw ShapeError("shape {} has too many elements to count", shape);
    }
  }
  return empty ? 0 : count;
}

int64_t wrap_axis(int64_t axis, int64_t ndim, std::string_view op) {
  if (axis < -ndim || axis >= ndim) {
    throw IndexError("{}: axis {} is out of range for {} axes", op, axis, ndim);
  }
  return axis < 0 ? axis + ndim : axis;
}

int64_t wrap_index(int64_t index, int64_t extent, int64_t axis) {
  if (index < -extent || index >= extent) {
    throw IndexError("index {} is out of range for axis {}, of extent {}", index, axis, extent);
  }
  return index < 0 ? index + extent : index;
}

}  // namespace gradus
