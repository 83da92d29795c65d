// A view only moves elements about, so its gradient moves them back.
#include <gradus/record.hpp>

namespace gradus {
namespace {

// `result` has the elements of `x` in the same order, in another shape.
Tensor record_reshape(std::string_view op, const Tensor& x, const Array& result) {
  // EXERCISE: Record `result` under the name `op`. Five methods below rely on this one rule.
  return record(op, result,
                wrt(x, [shape = x.shape()](const Tensor& grad) { return grad.reshape(shape); }));
  // END EXERCISE
}

// EXERCISE: A helper for permute can go here.
// The order that undoes `order`.
Ints inverse_of(const Ints& order) {
  const int64_t ndim = std::ssize(order);
  Ints inverse(ndim, 0);
  for (int64_t i = 0; i < ndim; ++i) inverse[wrap_axis(order[i], ndim, "permute")] = i;
  return inverse;
}
// END EXERCISE

// unbroadcast sees to the dtype.
Tensor unchanged(const Tensor& grad) { return grad; }

}  // namespace

Tensor Tensor::reshape(const Shape& shape) const {
  return record_reshape("reshape", *this, data().reshape(shape));
}

Tensor Tensor::flatten(int64_t first, int64_t last) const {
  return record_reshape("flatten", *this, data().flatten(first, last));
}

Tensor Tensor::squeeze() const { return record_reshape("squeeze", *this, data().squeeze()); }

Tensor Tensor::squeeze(int64_t axis) const {
  return record_reshape("squeeze", *this, data().squeeze(axis));
}

Tensor Tensor::unsqueeze(int64_t axis) const {
  return record_reshape("unsqueeze", *this, data().unsqueeze(axis));
}

Tensor Tensor::transpose(int64_t first, int64_t second) const {
  return record("transpose", data().transpose(first, second),
                wrt(*this, [=](const Tensor& grad) { return grad.transpose(first, second); }));
}

Tensor Tensor::permute(const Ints& order) const {
  // EXERCISE: Record the permuted array as "permute", as transpose does above. Axis i of the
  // | result is axis order[i] of the input, and order[i] may be negative: see wrap_axis in
  // | <gradus/shape.hpp>.
  return record("permute", data().permute(order),
                wrt(*this, [=](const Tensor& grad) { return grad.permute(inverse_of(order)); }));
  // END EXERCISE
}

Tensor Tensor::permute() const {
  // EXERCISE: The same, with all the axes reversed.
  return record("permute", data().permute(),
                wrt(*this, [](const Tensor& grad) { return grad.permute(); }));
  // END EXERCISE
}

Tensor Tensor::copy() const { return record("copy", data().copy(), wrt(*this, unchanged)); }

Tensor Tensor::to(DType dtype) const {
  if (dtype == this->dtype()) return *this;
  return record("to", data().to(dtype), wrt(*this, unchanged));
}

}  // namespace gradus
