// An array that remembers how it was computed.
#pragma once

#include <gradus/axes.hpp>
#include <gradus/ndarray.hpp>

namespace gradus {

class TensorNode;
struct Subscript;

/// Whether `backward` should find a gradient for a new tensor.
enum class RequiresGrad : bool { no, yes };
inline constexpr RequiresGrad requires_grad = RequiresGrad::yes;

/// An `Array` with a history. Copying a `Tensor` copies the handle: both are the same tensor.
class Tensor {
 public:
  /// A handle to nothing. Only `defined` may be called on it.
  Tensor() = default;

  /// A constant that shares the numbers of `data`.
  Tensor(Array data) : Tensor(std::move(data), nullptr) {}

  /// The numbers `data`, at the place `node` in a graph. Ops call `record` instead.
  Tensor(Array data, std::shared_ptr<TensorNode> node);

  // The trailing & refuses `x[0] = y`, which would only change a temporary handle.
  Tensor(const Tensor&) = default;
  Tensor(Tensor&&) = default;
  Tensor& operator=(const Tensor&) & = default;
  Tensor& operator=(Tensor&&) & = default;

  /// Write `x = x + y` to record a new tensor, or `x.assign_(x + y)` to overwrite the numbers.
  void operator+=(const auto&) = delete;
  void operator-=(const auto&) = delete;
  void operator*=(const auto&) = delete;
  void operator/=(const auto&) = delete;

  /// Whether this handle refers to a tensor.
  bool defined() const { return body_ != nullptr; }
  /// The numbers, without their history.
  const Array& data() const { return body().data; }
  /// This tensor's place in the graph. A constant has none.
  const std::shared_ptr<TensorNode>& node() const { return body().node; }

  /// Whether gradients flow back to or through this tensor.
  bool requires_grad() const { return node() != nullptr; }
  /// Whether this tensor was given, rather than recorded as the result of an op.
  bool is_leaf() const;
  /// Turns a leaf's gradient on or off, even under `no_grad`.
  void set_requires_grad(RequiresGrad wanted) const;

  /// Adds to `grad()`, in every leaf that this one number depends on, its slope with respect to
  /// that leaf.
  void backward() const;
  /// The same for any shape: the slopes of the sum of `seed` times this tensor.
  void backward(const Tensor& seed) const;
  /// The sum of what every `backward` since `zero_grad` has found; undefined before the first.
  Tensor grad() const;
  /// Makes `grad()` undefined again.
  void zero_grad() const;
  /// Makes a tensor that is not a leaf keep its gradient too.
  void retain_grad() const;
  /// Releases the graph behind this tensor, and all that it saved, ahead of the tensor itself.
  void free_graph() const;

  /// A constant that shares these numbers: gradients stop here.
  Tensor detach() const { return data(); }
  /// A `copy` that keeps a `grad()` of its own. For a new leaf, write `detach().clone()`.
  Tensor clone() const;
  /// Overwrites the numbers of a leaf, as `assign_` does an array's. It is never recorded.
  void assign_(const Tensor& source) const&;
  /// Overwrites every number of a leaf with `value`.
  void assign_(Scalar value) const& { assign_(full({}, value, dtype())); }
  /// The same on a temporary, as in `x[0].assign_(5)`. That is an error if it is a copy.
  void assign_(const auto& source) const&& {
    assign_(source);
    if (body_.use_count() == 1) require_view(data(), "assign_");
  }

  /// These mean what they do for an `Array`.
  DType dtype() const { return data().dtype(); }
  Device device() const { return data().device(); }
  const Shape& shape() const { return data().shape(); }
  const Strides& strides() const { return data().strides(); }
  Strides byte_strides() const { return data().byte_strides(); }
  int64_t ndim() const { return data().ndim(); }
  int64_t numel() const { return data().numel(); }
  int64_t size(int64_t axis) const { return data().size(axis); }
  bool is_contiguous() const { return data().is_contiguous(); }
  Tensor realize() const;

  /// The element at `index`, without its history.
  template <Number U = double>
  U at(const Ints& index) const {
    return data().at<U>(index);
  }

  /// The only element of a tensor that has exactly one.
  template <Number U = double>
  U item() const {
    return data().item<U>();
  }

  /// All the elements, row after row.
  template <Number U = double>
  std::vector<U> to_vector() const {
    return data().to_vector<U>();
  }

  /// An `Array`'s views and copies. Gradients flow back through all of them.
  Tensor reshape(const Shape& shape) const;
  Tensor view(const Shape& shape) const { return reshape(shape); }
  Tensor flatten(int64_t first = 0, int64_t last = -1) const;
  Tensor squeeze() const;
  Tensor squeeze(int64_t axis) const;
  Tensor unsqueeze(int64_t axis) const;
  Tensor permute(const Ints& order) const;
  Tensor permute() const;
  Tensor transpose(int64_t first = -2, int64_t second = -1) const;
  Tensor T() const { return ndim() < 2 ? *this : transpose(); }
  Tensor operator[](std::initializer_list<Index> indices) const { return index(indices); }
  Tensor operator[](const Index& index) const { return (*this)[{index}]; }
  Tensor index(const std::vector<Index>& indices) const;
  Tensor narrow(int64_t axis, int64_t start, int64_t count) const;
  Tensor copy() const;
  Tensor contiguous() const { return is_contiguous() ? *this : copy(); }
  Tensor to(DType dtype) const;
  Tensor astype(DType dtype) const { return to(dtype); }
  /// This tensor if it is on `device`, and otherwise a copy there.
  Tensor to(Device device) const;

  // Defined in 06-reductions.
  /// Shorthands: `x.sum(1)` is `sum(x, 1)`.
  Tensor sum(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor mean(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor prod(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor max(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor min(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor argmax(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor argmin(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor any(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor all(const Axes& axes = {}, KeepDims keep = {}) const;
  Tensor var(const Axes& axes = {}, KeepDims keep = {}, Correction correction = {}) const;
  Tensor std(const Axes& axes = {}, KeepDims keep = {}, Correction correction = {}) const;

  // Defined in 08-indexing.
  /// Every index that NumPy has. They are templates so that a plain index prefers the forms above.
  template <class = void>
  Tensor operator[](std::initializer_list<Subscript> subscripts) const;
  template <class = void>
  Tensor operator[](const Subscript& only) const;

 private:
  struct Body {
    Array data;
    std::shared_ptr<TensorNode> node;
  };

  Body& body() const {
    if (!defined()) {
      throw ValueError("this Tensor is undefined, as a grad() is until backward() has reached it");
    }
    return *body_;
  }

  std::shared_ptr<Body> body_;
};

/// A list of tensors.
using Tensors = std::vector<Tensor>;

/// A leaf with a copy of these numbers. Only floats can require a gradient, and they can under
/// `no_grad` too.
Tensor tensor(const Array& numbers, RequiresGrad wanted = {});
/// A leaf with the numbers and the dtype that `array` would give.
Tensor tensor(const Nested& literal, RequiresGrad wanted = {});
/// A leaf with the given dtype.
Tensor tensor(const Nested& literal, DType dtype, RequiresGrad wanted = {}, Device device = cpu);

/// Whether writing to one of the two could change the other.
bool shares_storage(const Tensor& a, const Tensor& b);

/// The numbers as an array prints them, with `requires_grad` and the op where there are any.
std::string to_string(const Tensor& x);
template <>
inline constexpr bool is_printable<Tensor> = true;

}  // namespace gradus
