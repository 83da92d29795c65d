// A tensor kept for the backward pass.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// Thrown when a `Saved` is read after its numbers have changed.
struct Overwritten : GradError {
  using GradError::GradError;
};

/// Stands for a tensor, and refuses to once its numbers have been overwritten.
class Saved {
 public:
  /// Keeps a handle to `x`, and notes the version of its storage.
  explicit Saved(const Tensor& x);

  /// The tensor, history and all. It throws `Overwritten` if the version has changed.
  const Tensor& operator*() const;
  const Tensor* operator->() const { return &**this; }
  operator const Tensor&() const { return **this; }
  DType dtype() const { return x_.dtype(); }

 private:
  Tensor x_;
  int64_t version_ = 0;
};

/// What a gradient rule captures, for an operand whose numbers it will read.
inline Saved saved(const Tensor& x) { return Saved(x); }

}  // namespace gradus
