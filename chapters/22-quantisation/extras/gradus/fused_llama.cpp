#include <gradus/llama_ops.hpp>
#include <gradus/record.hpp>
#include <private/offers.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

using detail::packed_table;

// Both are contiguous, as `grad` is below.
Array normalised(const Array& x, const Array& gain, double eps) {
  const int64_t n = x.size(-1);
  Array y = empty(x.shape(), float32);
  const float *in = x.read<float>(), *g = gain.read<float>();
  float* out = y.write<float>();
  fast::for_each_row(x.numel() / n, n,
                     [&](int64_t i) { packed_table.rms_norm(in + i * n, g, eps, out + i * n, n); });
  return y;
}

Array gradient_through_norm(const Array& grad, const Array& x, const Array& gain, double eps) {
  const int64_t n = x.size(-1);
  Array x_grad = empty(x.shape(), float32);
  const float *in = x.read<float>(), *g = gain.read<float>(), *upstream = grad.read<float>();
  float* out = x_grad.write<float>();
  fast::for_each_row(x.numel() / n, 2 * n, [&](int64_t i) {
    packed_table.rms_norm_rule(in + i * n, g, eps, upstream + i * n, out + i * n, n);
  });
  return x_grad;
}

Tensor fused_rms_norm(const Tensor& x, const Tensor& gain, double eps) {
  const auto plain = [eps](const Tensors& in) {
    return slots::rms_norm.plain()(in[0], in[1], eps);
  };
  if (x.dtype() != float32 || gain.dtype() != float32 || x.numel() == 0) return plain({x, gain});
  const auto x_rule = [=, x = saved(x), gain = saved(gain)](const Tensor& grad) -> Tensor {
    if (is_grad_enabled()) return fast::recorded_gradients(grad, {x, gain}, plain)[0];
    return gradient_through_norm(grad.data().contiguous(), x->data().contiguous(),
                                 gain->data().contiguous(), eps);
  };
  const auto gain_rule = [=, x = saved(x)](const Tensor& grad) {
    return grad * fused_rms_norm(x, ones({x->size(-1)}, float32), eps);
  };
  return record("rms_norm", normalised(x.data().contiguous(), gain.data().contiguous(), eps),
                wrt(x, x_rule), wrt(gain, gain_rule));
}

// The rows of `x` are read where they lie, but each must be contiguous.
Array turned(const Array& x, const Array& cos, const Array& sin) {
  const int64_t rows = x.size(-2), width = x.size(-1), step = x.strides()[x.ndim() - 2];
  Array y = empty(x.shape(), float32);
  const float *in = x.read<float>(), *c = cos.read<float>(), *s = sin.read<float>();
  float* out = y.write<float>();
  fast::for_each_row(x.numel() / (rows * width), rows * width, [&](int64_t head) {
    const float* first = in + offset_of(index_at(head * rows * width, x.shape()), x.strides());
    for (int64_t t = 0; t < rows; ++t) {
      packed_table.turn_row(first + t * step, c + t * width / 2, s + t * width / 2,
                            out + (head * rows + t) * width, width / 2);
    }
  });
  return y;
}

// The gradient is turned back by the same angles.
Tensor fused_rotary(const Tensor& x, const Tensor& cos, const Tensor& sin) {
  if (x.dtype() != float32 || x.numel() == 0) return slots::rotary.plain()(x, cos, sin);
  const Array rows = x.strides().back() == 1 ? x.data() : x.data().copy();
  return record("rotary", turned(rows, cos.data().contiguous(), sin.data().contiguous()),
                wrt(x, [c = saved(cos), s = saved(sin)](const Tensor& grad) {
                  return slots::rotary(grad, c, -*s);
                }));
}

}  // namespace

void detail::fill_llama_slots() {
  slots::rms_norm.fill(fused_rms_norm);
  slots::rotary.fill(fused_rotary);
}

}  // namespace gradus
