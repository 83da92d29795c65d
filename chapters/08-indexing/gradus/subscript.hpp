// All that NumPy allows between square brackets: `x[{ellipsis, rows, new_axis, slice(1, 3)}]`.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// Python's `...`: as many whole axes as the other subscripts leave.
struct Ellipsis {};
inline constexpr Ellipsis ellipsis;

/// NumPy's `None`: a new axis of extent 1.
struct NewAxis {};
inline constexpr NewAxis new_axis;

/// One item between the brackets. A tensor of integers lists positions along one axis, where -1 is
/// the last. A tensor of bools is a mask over as many axes as it has.
struct Subscript {
  template <std::integral T>
  requires(!std::same_as<T, bool>) Subscript(T position) : item(int64_t(position)) {}
  Subscript(Slice range) : item(range) {}
  Subscript(Ellipsis dots) : item(dots) {}
  Subscript(NewAxis axis) : item(axis) {}
  Subscript(Tensor indices) : item(std::move(indices)) {}
  Subscript(Array indices) : item(Tensor(std::move(indices))) {}

  std::variant<int64_t, Slice, Ellipsis, NewAxis, Tensor> item;
};

/// `x[{...}]` for subscripts put together at run time. With no tensor among them it is a view.
/// Otherwise it is a copy: the tensors are broadcast together, and their shape replaces the axes
/// that they index if those are neighbours, and else comes first.
Tensor subscript(const Tensor& x, const std::vector<Subscript>& subscripts);

/// NumPy's `x[...] = source`: overwrites the elements that the subscripts name, by the rules of
/// `assign_`. Where one is named twice, the later number stays.
void assign_at_(const Tensor& x, const std::vector<Subscript>& subscripts, const Tensor& source);
/// The same with one number for them all, as in `assign_at_(x, {x < 0}, 0)`.
inline void assign_at_(const Tensor& x, const std::vector<Subscript>& subscripts, Scalar value) {
  assign_at_(x, subscripts, full({}, value, x.dtype()));
}

template <class>
Tensor Tensor::operator[](std::initializer_list<Subscript> subscripts) const {
  return subscript(*this, subscripts);
}

template <class>
Tensor Tensor::operator[](const Subscript& only) const {
  return subscript(*this, {only});
}

}  // namespace gradus
