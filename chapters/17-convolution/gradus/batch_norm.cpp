#include <gradus/conv_layers.hpp>
#include <gradus/reduce.hpp>

namespace gradus::nn {

Tensor BatchNorm2d::forward(const Tensor& x) {
  check(x);
  if (Tensor y = in_one_op(x); y.defined()) return y;  // only with Part III's kernels
  // EXERCISE: Normalise each channel. If is_training(), also bring the three buffers up to date.
  const auto per_channel = [](const Tensor& row) { return row.reshape({1, -1, 1, 1}); };
  Tensor mean = is_training() ? x.mean({0, 2, 3}) : running_mean;
  // That was rounded, and in a channel that hardly varies the division would magnify the error.
  if (is_training()) mean = mean + (x.detach() - per_channel(mean).detach()).mean({0, 2, 3});
  const Tensor centred = x - per_channel(mean);
  const Tensor variance = is_training() ? (centred * centred).mean({0, 2, 3}) : running_var;
  if (is_training()) {
    const auto n = static_cast<double>(x.size(0) * x.size(2) * x.size(3));
    running_mean.assign_((1 - momentum) * running_mean + momentum * mean.detach());
    running_var.assign_((1 - momentum) * running_var + momentum * n / (n - 1) * variance.detach());
    num_batches_tracked.assign_(num_batches_tracked + 1);
  }
  return centred * per_channel(weight / sqrt(variance + eps)) + per_channel(bias);
  // END EXERCISE
}

}  // namespace gradus::nn
