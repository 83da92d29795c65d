#include <fmt/format.h>

#include <gradus/batch_norm_slot.hpp>
#include <gradus/conv_layers.hpp>
#include <gradus/init.hpp>

namespace gradus::nn {

Conv2d::Conv2d(int64_t in, int64_t out, Pair size, const Slide& how, Bias has_bias)
    : weight(register_parameter("weight", zeros({out, in, size.down, size.across}))),
      bias(register_parameter("bias", has_bias == no_bias ? Array() : zeros({out}))),
      slide(how) {
  const double bound = 1 / std::sqrt(std::max<int64_t>(in * size.down * size.across, 1));
  init::uniform_(weight, -bound, bound);
  if (bias.defined()) init::uniform_(bias, -bound, bound);
}

std::string Conv2d::describe() const {
  return fmt::format("Conv2d({}, {}, {}x{}{})", weight.size(1), weight.size(0), weight.size(2),
                     weight.size(3), bias.defined() ? "" : ", no_bias");
}

BatchNorm2d::BatchNorm2d(int64_t channels, double epsilon, double share)
    : weight(register_parameter("weight", ones({channels}))),
      bias(register_parameter("bias", zeros({channels}))),
      running_mean(register_buffer("running_mean", zeros({channels}))),
      running_var(register_buffer("running_var", ones({channels}))),
      num_batches_tracked(register_buffer("num_batches_tracked", zeros({}, int64))),
      eps(epsilon),
      momentum(share) {
  if (!(eps >= 0)) throw ValueError("BatchNorm2d: eps cannot be {}", eps);
  if (!(momentum >= 0 && momentum <= 1)) {
    throw ValueError("BatchNorm2d: the momentum is from 0 to 1, not {}", momentum);
  }
}

void BatchNorm2d::check(const Tensor& x) const {
  if (x.ndim() != 4 || x.size(1) != weight.numel()) {
    throw ShapeError("BatchNorm2d: needs [N, {}, H, W], not {}", weight.numel(), x.shape());
  }
  if (is_training() && x.numel() <= x.size(1)) {
    throw ShapeError(
        "BatchNorm2d: a variance needs two values of each channel, and {} has fewer. Is an eval() "
        "missing?",
        x.shape());
  }
}

Tensor BatchNorm2d::in_one_op(const Tensor& x) {
  const Normalised found = is_training() ? slots::batch_norm(x, weight, bias, eps) : Normalised();
  if (!found.y.defined()) return {};
  const auto follow = [&](const Tensor& average, const Array& latest) {
    average.assign_(average * (1 - momentum) + latest * momentum);
  };
  const double values = static_cast<double>(x.numel()) / static_cast<double>(x.size(1));
  follow(running_mean, found.mean);
  follow(running_var, found.variance * (values / (values - 1)));
  assign_(num_batches_tracked.data(), 1 + num_batches_tracked.data());
  return found.y;
}

std::string BatchNorm2d::describe() const { return fmt::format("BatchNorm2d({})", weight.numel()); }

}  // namespace gradus::nn
