// A linear layer as one op. The product is added to the bias, and the weight's gradient comes out
// in the weight's own order.
#include <gradus/functional.hpp>
#include <gradus/record.hpp>
#include <simd/fast.hpp>
#include <simd/fast_linear.hpp>

namespace gradus {
namespace {

Matrix<const float> matrix_of(const Array& x) {
  return {x.read<float>(), x.size(0), x.size(1), x.strides()[0], x.strides()[1]};
}

}  // namespace

Tensor fast::linear(const Tensor& x, const Tensor& weight, const Tensor& bias) {
  const auto suits = [](const Tensor& t) {
    return t.dtype() == float32 && t.device() == cpu && t.numel() > 0;
  };
  if (!suits(x) || !suits(weight) || (bias.defined() && !suits(bias))) {
    return slots::linear.plain()(x, weight, bias);
  }
  const Array rows = x.data().reshape({-1, x.size(-1)});
  const int64_t count = rows.size(0), width = weight.size(0);
  Shape shape = x.shape();
  shape.back() = width;
  const Array y = empty(shape, float32);
  float* out = y.write<float>();
  if (bias.defined()) {
    const Array shifts = bias.data().contiguous();
    const float* first = shifts.read<float>();
    for_each_row(count, width, [&](int64_t i) { std::copy_n(first, width, out + i * width); });
  }
  compute(Product<float>{{out, count, width, width, 1},
                         matrix_of(rows),
                         matrix_of(weight.data()).transposed(),
                         bias.defined() ? Output::add_to : Output::overwrite});

  const auto as_rows = [](const Tensor& t) { return t.reshape({-1, t.size(-1)}); };
  return record(
      "linear", y, wrt(x, [w = saved(weight)](const Tensor& grad) { return matmul(grad, w); }),
      wrt(weight,
          [=, x = saved(x)](const Tensor& grad) { return matmul(as_rows(grad).T(), as_rows(x)); }),
      bias.defined() ? wrt(bias, [](const Tensor& grad) { return grad; }) : Edge());
}

}  // namespace gradus
