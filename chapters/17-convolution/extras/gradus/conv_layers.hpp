// The modules of a network that looks at pictures, with PyTorch's names and weight layouts.
#pragma once

#include <gradus/convolution.hpp>
#include <gradus/layers.hpp>

namespace gradus::nn {

/// `conv2d` with filters of its own, which start evenly spread within ±1/√(in · KH · KW).
struct Conv2d : Module {
  Conv2d(int64_t in, int64_t out, Pair size, const Slide& how = {}, Bias has_bias = Bias::yes);
  Tensor forward(const Tensor& x) override { return conv2d(x, weight, bias, slide); }
  std::string describe() const override;

  Tensor& weight;  ///< [out, in, KH, KW]
  Tensor& bias;    ///< [out], or undefined
  Slide slide;     ///< the stride, the padding and the dilation
};

/// `max_pool2d` as a layer.
struct MaxPool2d : Module {
  explicit MaxPool2d(Pair window, const PoolOptions& how = {}) : size(window), options(how) {}
  Tensor forward(const Tensor& x) override { return max_pool2d(x, size, options); }

  Pair size;            ///< of the window
  PoolOptions options;  ///< how it moves
};

/// `avg_pool2d` as a layer.
struct AvgPool2d : Module {
  explicit AvgPool2d(Pair window, const PoolOptions& how = {}) : size(window), options(how) {}
  Tensor forward(const Tensor& x) override { return avg_pool2d(x, size, options); }

  Pair size;            ///< of the window
  PoolOptions options;  ///< how it moves
};

/// Shifts and scales each channel of [N, C, H, W] to mean 0 and variance 1, and then applies a
/// weight and a bias. While training it uses the mean and the variance of the channel's n =
/// N · H · W numbers in this batch, dividing by n, and keeps running averages of both. Otherwise it
/// uses those averages, and changes nothing.
struct BatchNorm2d : Module {
  explicit BatchNorm2d(int64_t channels, double epsilon = 1e-5, double share = 0.1);
  Tensor forward(const Tensor& x) override;
  std::string describe() const override;

  Tensor& weight;               ///< [C], which starts at 1
  Tensor& bias;                 ///< [C], which starts at 0
  Tensor& running_mean;         ///< [C], a buffer that starts at 0
  Tensor& running_var;          ///< [C], a buffer that starts at 1; its variances divide by n - 1
  Tensor& num_batches_tracked;  ///< a buffer that counts the batches, as PyTorch's files have
  double eps;                   ///< added to the variance
  double momentum;              ///< the share of the running averages that each batch replaces

 private:
  void check(const Tensor& x) const;
  Tensor in_one_op(const Tensor& x);
};

}  // namespace gradus::nn
