// Each channel is done from start to end by one thread, while it is in the cache.
#include <gradus/functional.hpp>
#include <gradus/record.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

// A contiguous [N, C, H, W].
struct Planes {
  explicit Planes(const Array& x)
      : pictures(x.size(0)), channels(x.size(1)), size(x.size(2) * x.size(3)) {}

  int64_t start(int64_t picture, int64_t channel) const {
    return (picture * channels + channel) * size;
  }

  // The means of a - centre, and of that times b - centre, over one channel.
  simd::Moments means(int64_t channel, simd::Centred a, simd::Centred b) const {
    simd::Moments sums{};
    for (int64_t n = 0; n < pictures; ++n) {
      const int64_t at = start(n, channel);
      fast::table->add_moments({a.x + at, a.centre}, {b.x + at, b.centre}, size, sums);
    }
    return {sums.of_a / count(), sums.of_product / count()};
  }

  void blend(int64_t channel, simd::Blend how, const float* grad, simd::Centred x,
             float* out) const {
    for (int64_t n = 0; n < pictures; ++n) {
      const int64_t at = start(n, channel);
      fast::table->blend(how, grad != nullptr ? grad + at : nullptr, {x.x + at, x.centre}, out + at,
                         size);
    }
  }

  double count() const { return static_cast<double>(pictures * size); }

  int64_t pictures, channels, size;
};

// Of one channel. Its mean is centre + rest, and a float can hold only the first.
struct Spread {
  float centre;
  double rest, scale;
};

// With z the normalised x, that of x is weight scale (grad - mean(grad) - z mean(grad z)).
Tensors batch_norm_gradients(const Array& grad, const Array& x, const Array& weight,
                             const std::vector<Spread>& spreads) {
  const Planes planes(x);
  const Array x_grad = empty(x.shape(), float32), others = empty({2, planes.channels}, float32);
  const float *g = grad.read<float>(), *in = x.read<float>(), *w = weight.read<float>();
  float *out = x_grad.write<float>(), *sums = others.write<float>();
  fast::for_each_row(planes.channels, planes.pictures * planes.size, [&](int64_t c) {
    const Spread& s = spreads[c];
    const simd::Moments means = planes.means(c, {g, 0}, {in, s.centre});
    const double grad_z = (means.of_product - s.rest * means.of_a) * s.scale;
    const double gain = w[c] * s.scale, slope = -gain * grad_z * s.scale;
    planes.blend(
        c,
        {static_cast<float>(slope), static_cast<float>(-gain * means.of_a - slope * s.rest),
         static_cast<float>(gain)},
        g, {in, s.centre}, out);
    sums[c] = static_cast<float>(grad_z * planes.count());
    sums[planes.channels + c] = static_cast<float>(means.of_a * planes.count());
  });
  return {x_grad, others[0], others[1]};
}

// A layer norm of each channel as one row.
Tensor composed_batch_norm(const Tensors& in, double eps) {
  const Tensor turned = in[0].transpose(0, 1);
  const Tensor z = slots::layer_norm.plain()(turned.flatten(1), {}, {}, eps);
  return (z * in[1].unsqueeze(1) + in[2].unsqueeze(1)).reshape(turned.shape()).transpose(0, 1);
}

}  // namespace

Normalised fast::batch_norm(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps) {
  const auto suits = [](const Tensor& t) { return t.dtype() == float32 && t.device() == cpu; };
  if (!suits(x) || !suits(weight) || !suits(bias) || x.size(2) * x.size(3) < 16) return {};
  const Array numbers = x.data().contiguous();
  const Planes planes(numbers);
  const Array y = empty(x.shape(), float32), facts = empty({2, planes.channels}, float32);
  const std::vector<float> w = weight.to_vector<float>(), b = bias.to_vector<float>();
  std::vector<Spread> spreads(planes.channels);
  const float* in = numbers.read<float>();
  float *out = y.write<float>(), *means = facts.write<float>();
  fast::for_each_row(planes.channels, planes.pictures * planes.size, [&](int64_t c) {
    const auto centre = static_cast<float>(planes.means(c, {in, 0}, {in, 0}).of_a);
    const simd::Moments around = planes.means(c, {in, centre}, {in, centre});
    const double variance = std::abs(around.of_product - around.of_a * around.of_a);
    spreads[c] = {centre, around.of_a, 1 / std::sqrt(variance + eps)};
    const double gain = w[c] * spreads[c].scale;
    planes.blend(c, {static_cast<float>(gain), static_cast<float>(b[c] - gain * around.of_a), 0},
                 nullptr, {in, centre}, out);
    means[c] = static_cast<float>(centre + around.of_a);
    means[planes.channels + c] = static_cast<float>(variance);
  });

  const auto rule = [=, x = saved(x), weight = saved(weight)](const Tensor& grad) {
    const auto plain = [eps](const Tensors& inputs) { return composed_batch_norm(inputs, eps); };
    if (is_grad_enabled()) return recorded_gradients(grad, {x, weight, bias}, plain);
    return batch_norm_gradients(grad.data().contiguous(), x->data().contiguous(),
                                weight->data().contiguous(), spreads);
  };
  return {record("batch_norm", y, {x, weight, bias}, rule), facts[0], facts[1]};
}

}  // namespace gradus
