#include <gradus/array_slots.hpp>

namespace gradus {

Array::Array(std::shared_ptr<Storage> storage, DType dtype, Shape shape, Strides strides,
             int64_t offset)
    : storage_(std::move(storage)),
      dtype_(dtype),
      shape_(std::move(shape)),
      strides_(std::move(strides)),
      offset_(offset),
      numel_(gradus::numel(shape_)) {
  if (numel_ == 0) offset_ = 0;  // there is no first element to point at
}

Array empty(const Shape& shape, DType dtype, Device device) {
  auto storage = std::make_shared<Storage>(numel(shape) * item_size(dtype), device);
  return {std::move(storage), dtype, shape, contiguous_strides(shape), 0};
}

bool shares_storage(const Array& a, const Array& b) { return a.storage() == b.storage(); }

Strides Array::byte_strides() const {
  Strides bytes = strides();
  for (int64_t& stride : bytes) stride *= item_size(dtype_);
  return bytes;
}

int64_t Array::locate(Ints index) const {
  if (std::ssize(index) != ndim()) {
    throw IndexError("index {} does not have one number for each axis of shape {}", index, shape_);
  }
  for (int64_t axis = 0; axis < ndim(); ++axis) {
    index[axis] = wrap_index(index[axis], shape_[axis], axis);
  }
  return offset_of(index, strides_);
}

Scalar Array::element(const Ints& index) const {
  const int64_t position = locate(index);
  if (is_half(dtype_)) return half_element(*this, position);
  return dispatch(dtype_, [&]<class U>() { return Scalar(read<U>()[position]); });
}

Scalar Array::only_element() const {
  if (numel() != 1) {
    throw ShapeError("item: shape {} has {} elements, not one", shape_, numel_);
  }
  return element(Ints(ndim(), 0));
}

void Array::set(const Ints& index, Scalar value) const& {
  const int64_t position = locate(index);
  dispatch(dtype_, [&]<class U>() { write<U>()[position] = value.as<U>(); });
}

}  // namespace gradus
