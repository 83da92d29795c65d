#include <gradus/select.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

constinit Slot<Tensor(const Tensor&, int64_t, const Array&, const Shape&)> slots::spread =
    detail::spread;

Array detail::checked_indices(std::string_view op, const Array& indices, int64_t least,
                              int64_t extent, int64_t axis) {
  if (kind_of(indices.dtype()) != Kind::integer) {
    throw DTypeError("{}: indices must be integers, not {}; see to(int64)", op, indices.dtype());
  }
  Array positions = slots::copy(indices, int64);
  for (int64_t& index : std::span(positions.write<int64_t>(), positions.numel())) {
    if (index < least || index >= extent) {
      throw IndexError("{}: index {} is out of range for axis {}, of extent {}", op, index, axis,
                       extent);
    }
    if (index < 0) index += extent;
  }
  return positions;
}

Shape detail::selected_shape(const Shape& shape, int64_t axis, const Shape& indices) {
  Shape result(shape.begin(), shape.begin() + axis);
  for (const int64_t extent : indices) result.push_back(extent);
  for (int64_t later = axis + 1; later < std::ssize(shape); ++later) result.push_back(shape[later]);
  return result;
}

Tensor index_select(const Tensor& x, int64_t axis, const Tensor& indices) {
  axis = wrap_axis(axis, x.ndim(), "index_select");
  return detail::pick(
      x, axis, detail::checked_indices("index_select", indices.data(), 0, x.size(axis), axis));
}

Tensor index_add(const Tensor& x, int64_t axis, const Tensor& indices, const Tensor& source) {
  axis = wrap_axis(axis, x.ndim(), "index_add");
  const Shape expected = detail::selected_shape(x.shape(), axis, indices.shape());
  if (source.shape() != expected) {
    throw ShapeError("index_add: the source has shape {}, but these indices pick {}",
                     source.shape(), expected);
  }
  const Array positions =
      detail::checked_indices("index_add", indices.data(), 0, x.size(axis), axis);
  const DType dtype = promote_types(x.dtype(), source.dtype());
  return x + slots::spread(source.to(dtype), axis, positions, x.shape());
}

Tensor embedding(const Tensor& indices, const Tensor& weight) {
  if (weight.ndim() != 2) {
    throw ShapeError("embedding: the weight must be a matrix, not {}; the indices come first",
                     weight.shape());
  }
  return detail::pick(weight, 0,
                      detail::checked_indices("embedding", indices.data(), 0, weight.size(0), 0));
}

}  // namespace gradus
