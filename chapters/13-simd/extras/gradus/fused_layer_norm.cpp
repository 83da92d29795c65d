#include <algorithm>
#include <gradus/functional.hpp>
#include <gradus/record.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

// x is [N, D], and the weight and the bias are [D]. All are contiguous.
Array normalise_rows(const Array& x, const Array& weight, const Array& bias, double eps) {
  const int64_t n = x.size(1);
  Array y = empty(x.shape(), float32);
  const float* in = x.read<float>();
  const float* w = weight.read<float>();
  const float* b = bias.read<float>();
  float* out = y.write<float>();
  fast::for_each_row(x.size(0), 2 * n, [&](int64_t i) {
    fast::table->layer_norm({in + i * n, w, n, eps}, b, out + i * n);
  });
  return y;
}

Tensors layer_norm_gradients(const Array& grad, const Array& x, const Array& weight, double eps) {
  // Every row adds to the gradients of the weight and the bias. Each chunk of rows has totals of
  // its own, so that chunks can run at once.
  const int64_t n = x.size(1);
  const int64_t grain = std::clamp<int64_t>(grain_for(2 * n), 16, 256);
  const Array totals = zeros({(x.size(0) + grain - 1) / grain, 2, n}, float32);
  const Array x_grad = empty(x.shape(), float32);
  const float* in = x.read<float>();
  const float* w = weight.read<float>();
  const float* g = grad.read<float>();
  float* out = x_grad.write<float>();
  float* all_totals = totals.write<float>();
  parallel_for(x.size(0), grain, [&](int64_t begin, int64_t end) {
    float* own = all_totals + begin / grain * 2 * n;
    for (int64_t i = begin; i < end; ++i) {
      fast::table->layer_norm_rule({in + i * n, w, n, eps}, g + i * n, out + i * n, own, own + n);
    }
  });
  const Array sums = sum_to(totals, {2, n});
  return {x_grad, sums[0], sums[1]};
}

}  // namespace

Tensor fast::layer_norm(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps) {
  const auto plain = [eps](const Tensors& in) {
    return slots::layer_norm.plain()(in[0], in[1], in[2], eps);
  };
  const auto suits = [](const Tensor& t) { return !t.defined() || t.dtype() == float32; };
  if (x.numel() == 0 || !suits(x) || !suits(weight) || !suits(bias)) {
    return plain({x, weight, bias});
  }
  const Tensor w = weight.defined() ? weight.contiguous() : ones({x.size(1)}, float32);
  const Tensor b = bias.defined() ? bias.contiguous() : zeros({x.size(1)}, float32);
  const auto rule = [x = saved(x), w = saved(w), b, plain, eps](const Tensor& grad) {
    if (is_grad_enabled()) return recorded_gradients(grad, {x, w, b}, plain);
    return layer_norm_gradients(grad.data().contiguous(), x->data().contiguous(), w->data(), eps);
  };
  const Array y = normalise_rows(x.data().contiguous(), w.data(), b.data(), eps);
  return record("layer_norm", y, {x, w, b}, rule);
}

}  // namespace gradus
