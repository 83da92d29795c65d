// A convolution and its two gradients are three ops, and the gradients of each are the other two.
#include <gradus/convolution.hpp>
#include <gradus/convolve.hpp>
#include <gradus/promote.hpp>
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

using detail::Geometry;

Tensor back_to_pictures(const Geometry& g, const Tensor& grad, const Tensor& weight);
Tensor back_to_filters(const Geometry& g, const Tensor& grad, const Tensor& x);

// The bias is [O, 1, 1], or just 0.
Tensor apply_filters(const Geometry& g, const Tensor& x, const Tensor& weight,
                     const Tensor& bias = zeros({})) {
  return record(
      "conv2d", slots::convolve(g, x.data().contiguous(), weight.data().contiguous(), bias.data()),
      wrt(x, [g, w = saved(weight)](const Tensor& grad) { return back_to_pictures(g, grad, w); }),
      wrt(weight, [g, x = saved(x)](const Tensor& grad) { return back_to_filters(g, grad, x); }),
      wrt(bias, [](const Tensor& grad) { return grad; }));
}

// In the rules of these two, `u` is the gradient of their own result.
Tensor back_to_pictures(const Geometry& g, const Tensor& grad, const Tensor& weight) {
  return record(
      "conv2d_pictures",
      slots::gradient_of_pictures(g, grad.data().contiguous(), weight.data().contiguous()),
      wrt(grad, [g, w = saved(weight)](const Tensor& u) { return apply_filters(g, u, w); }),
      wrt(weight,
          [g, grad = saved(grad)](const Tensor& u) { return back_to_filters(g, grad, u); }));
}

Tensor back_to_filters(const Geometry& g, const Tensor& grad, const Tensor& x) {
  return record(
      "conv2d_filters",
      slots::gradient_of_filters(g, grad.data().contiguous(), x.data().contiguous()),
      wrt(grad, [g, x = saved(x)](const Tensor& u) { return apply_filters(g, x, u); }),
      wrt(x, [g, grad = saved(grad)](const Tensor& u) { return back_to_pictures(g, grad, u); }));
}

}  // namespace

DType detail::check_convolution(const Tensor& x, const Tensor& weight, const Slide& slide) {
  if (weight.ndim() != 4) {
    throw ShapeError("conv2d: needs filters [O, C, KH, KW], not {}", weight.shape());
  }
  checked_places("conv2d", x.shape(), {weight.size(2), weight.size(3)}, slide);
  if (weight.size(1) != x.size(1)) {
    throw ShapeError(
        "conv2d: the filters {} want {} channels, but the pictures {} have {}. Channels come "
        "second.",
        weight.shape(), weight.size(1), x.shape(), x.size(1));
  }
  const DType dtype = promote_types(x.dtype(), weight.dtype());
  if (!is_floating(dtype)) throw DTypeError("conv2d: works on floats; convert with to(float32)");
  return dtype;
}

Tensor conv2d(const Tensor& x, const Tensor& weight, const Tensor& bias, const Slide& slide) {
  const DType dtype = detail::check_convolution(x, weight, slide);
  if (bias.defined() && bias.shape() != Shape{weight.size(0)}) {
    throw ShapeError("conv2d: filters of {} need a bias of [{}], not {}", weight.shape(),
                     weight.size(0), bias.shape());
  }
  const Pair window = {weight.size(2), weight.size(3)};
  const Geometry g = {x.size(1),
                      {x.size(2), x.size(3)},
                      window,
                      detail::checked_places("conv2d", x.shape(), window, slide),
                      slide};
  const Tensor shift = bias.defined() ? bias.reshape({bias.numel(), 1, 1}) : zeros({}, dtype);
  if (x.numel() == 0 || weight.numel() == 0) return plain_conv2d(x, weight, slide) + shift;
  const DType widest = promote_types(dtype, shift.dtype());
  return apply_filters(g, x.to(widest), weight.to(widest), shift.to(widest));
}

}  // namespace gradus
