// The layers of a Llama, each of which has one array of weights.
#pragma once

#include <functional>
#include <gradus/module.hpp>

namespace gradus::nn {

/// A layer with one array of weights, which it may keep in any form.
struct Part : Module {
  /// The weights, as floats.
  virtual Tensor numbers() const = 0;
  /// Their rows at the integers `indices`, as `embedding` gives them.
  virtual Tensor rows(const Tensor& indices);
};

/// `linear` with no bias.
struct Projection : Part {
  /// It keeps this very tensor, and not a copy.
  explicit Projection(const Tensor& matrix);
  Tensor forward(const Tensor& x) override;
  Tensor numbers() const override { return weight; }
  std::string describe() const override;

  Tensor& weight;  ///< [out, in]
};

/// `rms_norm` over the last axis.
struct RMSNorm : Part {
  /// With a gain that starts at 1.
  explicit RMSNorm(int64_t width, double epsilon = 1e-5);
  /// With this very tensor as its gain.
  explicit RMSNorm(const Tensor& gain, double epsilon = 1e-5);
  Tensor forward(const Tensor& x) override;
  Tensor numbers() const override { return weight; }
  std::string describe() const override;

  Tensor& weight;  ///< [width]
  double eps;      ///< added to the mean of the squares
};

/// An `RMSNorm` if `numbers` has one axis, and a `Projection` if it has two.
std::shared_ptr<Part> plain_part(const Tensor& numbers, double eps);

/// Provides the part with this name, such as "blocks.3.query", whose weights have this shape.
using MakePart = std::function<std::shared_ptr<Part>(const std::string& name, const Shape& shape)>;

}  // namespace gradus::nn
