// Chapter 17's functions. Its modules are in gradus/nn/pictures.py.
#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/conv_layers.hpp>

namespace gradus::python {
namespace {

using MaybeTensor = const std::optional<Tensor>&;

Pair to_pair(const Ints& given) {
  if (given.size() != 1 && given.size() != 2) {
    throw ValueError("expected one integer, or two for down and across, not {}", given);
  }
  return {given[0], given.back()};
}

Slide to_slide(const Ints& stride, const Ints& padding, const Ints& dilation) {
  return {to_pair(stride), to_pair(padding), to_pair(dilation)};
}

void bind_sliding(nb::module_& functional) {
  functional.def(
      "_conv2d",
      [](const Tensor& x, const Tensor& weight, MaybeTensor bias, const Ints& stride,
         const Ints& padding, const Ints& dilation) {
        return conv2d(x, weight, bias.value_or(Tensor()), to_slide(stride, padding, dilation));
      },
      "input"_a, "weight"_a, "bias"_a.none(), "stride"_a, "padding"_a, "dilation"_a);
  functional.def(
      "windows",
      [](const Tensor& x, const Ints& size, const Ints& stride, const Ints& padding,
         const Ints& dilation) {
        return windows(x, to_pair(size), to_slide(stride, padding, dilation));
      },
      "input"_a, "kernel_size"_a, nb::kw_only(), "stride"_a = 1, "padding"_a = 0, "dilation"_a = 1,
      "Every window of input [N, C, H, W], as [N, C, OH, OW, KH, KW].");
  functional.def(
      "pad2d",
      [](const Tensor& x, const Ints& margin, Scalar value) {
        return pad2d(x, to_pair(margin), value);
      },
      "input"_a, "padding"_a, "value"_a = 0, "A copy of input [..., H, W] with a border of value.");
}

void bind_pool(nb::module_& functional, const char* name,
               Tensor (*pool)(const Tensor&, Pair, const PoolOptions&), const char* doc) {
  functional.def(
      name,
      [pool](const Tensor& x, const Ints& size, nb::handle stride, const Ints& padding) {
        const Ints step = stride.is_none() ? size : to_ints(stride);
        return pool(x, to_pair(size), {to_pair(step), to_pair(padding)});
      },
      "input"_a, "kernel_size"_a, "stride"_a = nb::none(), "padding"_a = 0, doc);
}

// Lends the tensors to a layer for one call. What is not given keeps its starting value.
Tensor batch_norm(const Tensor& x, MaybeTensor mean, MaybeTensor variance, MaybeTensor weight,
                  MaybeTensor bias, bool training, double momentum, double eps) {
  if (x.ndim() != 4) throw ShapeError("batch_norm: needs [N, C, H, W], not {}", x.shape());
  if (!is_floating(x.dtype())) throw DTypeError("batch_norm: works on floats, not {}", x.dtype());
  if (mean.has_value() != variance.has_value() || (!training && !mean)) {
    throw ValueError("batch_norm: needs running_mean and running_var, or in training neither");
  }
  const Scope kept = keep_gil();
  nn::BatchNorm2d layer(x.size(1), eps, momentum);
  const auto lend = [&](Tensor& part, MaybeTensor given, std::string_view name) {
    if (given && given->shape() != part.shape()) {
      throw ShapeError("batch_norm: pictures of {} need a {} of {}, not {}", x.shape(), name,
                       part.shape(), given->shape());
    }
    part = given ? *given : part.detach().to(x.dtype());
  };
  lend(layer.running_mean, mean, "running_mean");
  lend(layer.running_var, variance, "running_var");
  lend(layer.weight, weight, "weight");
  lend(layer.bias, bias, "bias");
  if (!training) layer.eval();
  return layer(x);
}

}  // namespace

void bind_convolution(Package& package) {
  nb::module_& functional = package.functional;
  bind_sliding(functional);
  bind_pool(functional, "max_pool2d", max_pool2d, "The largest element of each window.");
  bind_pool(functional, "avg_pool2d", avg_pool2d, "The mean of each window, padding included.");
  functional.def("_batch_norm", batch_norm, "input"_a, "mean"_a.none(), "variance"_a.none(),
                 "weight"_a.none(), "bias"_a.none(), "training"_a, "momentum"_a, "eps"_a);
}

}  // namespace gradus::python
