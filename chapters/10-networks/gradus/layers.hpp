// The standard modules, with PyTorch's names, weight layouts and starting values.
#pragma once

#include <gradus/module.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::nn {

/// Whether a layer has a bias.
enum class Bias : bool { no, yes };
/// Leaves the bias out: `Linear(30, 200, no_bias)`.
inline constexpr Bias no_bias = Bias::no;

/// `linear` with weights of its own, which start evenly spread within ±1/√in.
struct Linear : Module {
  Linear(int64_t in, int64_t out, Bias has_bias = Bias::yes);
  Tensor forward(const Tensor& x) override;
  std::string describe() const override;

  Tensor& weight;  ///< [out, in]
  Tensor& bias;    ///< [out], or undefined
};

/// A table with a row of `width` numbers for each of `count` symbols, which starts as `randn`.
struct Embedding : Module {
  Embedding(int64_t count, int64_t width);
  Tensor forward(const Tensor& indices) override;
  std::string describe() const override;

  Tensor& weight;  ///< [count, width]
};

/// `layer_norm` over the last axis, with a weight that starts at 1 and a bias that starts at 0.
struct LayerNorm : Module {
  explicit LayerNorm(int64_t width, double epsilon = 1e-5, Bias has_bias = Bias::yes);
  Tensor forward(const Tensor& x) override;
  std::string describe() const override;

  Tensor& weight;  ///< [width]
  Tensor& bias;    ///< [width], or undefined
  double eps;      ///< added to the variance
};

/// `dropout` while training, and nothing otherwise.
struct Dropout : Module {
  explicit Dropout(double chance = 0.5);
  Tensor forward(const Tensor& x) override;
  std::string describe() const override;

  double p;  ///< the chance that an element is dropped
};

/// Joins all the axes but the first, which counts the examples.
struct Flatten : Module {
  Tensor forward(const Tensor& x) override { return x.flatten(1); }
};

/// `relu` as a layer.
struct ReLU : Module {
  Tensor forward(const Tensor& x) override { return relu(x); }
};

/// `tanh` as a layer.
struct Tanh : Module {
  Tensor forward(const Tensor& x) override { return tanh(x); }
};

/// `sigmoid` as a layer.
struct Sigmoid : Module {
  Tensor forward(const Tensor& x) override { return sigmoid(x); }
};

/// `silu` as a layer.
struct SiLU : Module {
  Tensor forward(const Tensor& x) override { return silu(x); }
};

/// `gelu` as a layer.
struct GELU : Module {
  explicit GELU(Gelu which = Gelu::exact) : form(which) {}
  Tensor forward(const Tensor& x) override { return gelu(x, form); }

  Gelu form;  ///< exact, or by way of `tanh`
};

/// Modules that run one after another. They are named "0", "1", and so on.
struct Sequential : Module {
  template <std::derived_from<Module>... Layers>
  explicit Sequential(Layers... layers) {
    (append(std::move(layers)), ...);
  }

  /// Adds a module at the end, and returns it.
  auto& append(auto layer) { return register_module(std::to_string(size()), std::move(layer)); }

  Tensor forward(const Tensor& x) override;
  /// How many modules it holds.
  int64_t size() const { return std::ssize(children()); }
  /// One of them; -1 is the last.
  Module& operator[](int64_t i) const { return *children()[wrap_index(i, size(), 0)].module; }
};

}  // namespace gradus::nn
