// Low-rank adaptation: leave a matrix as it is, and learn a thin correction beside it.
#pragma once

#include <gradus/llama.hpp>

namespace gradus {

/// How large the corrections are.
struct LoraOptions {
  int64_t rank = 8;   ///< R, how many numbers wide each is in its middle
  double alpha = 16;  ///< each is multiplied by alpha / R
};

namespace nn {

/// Stands for the matrix W + scale B A, where W [out, in] is the weights of `frozen`. Only A and B
/// are its parameters. A starts at random and B at 0, so at first it changes nothing.
struct LowRank : Part {
  LowRank(std::shared_ptr<Part> base, const Shape& shape, const LoraOptions& options = {});
  /// It never makes a matrix [out, in], nor asks `frozen` for its `numbers`.
  Tensor forward(const Tensor& x) override;
  /// That whole matrix.
  Tensor numbers() const override;
  std::string describe() const override;

  std::shared_ptr<Part> frozen;  ///< which may be packed
  double scale;                  ///< alpha / R
  Tensor& a;                     ///< [R, in]
  Tensor& b;                     ///< [out, R]
};

}  // namespace nn

/// The same model with a `LowRank` around each matrix of its blocks. The two share their weights,
/// which from now on require no gradient.
nn::Llama with_adapters(const nn::Llama& model, const LoraOptions& options = {});

/// A plain Llama in `float32` that computes what `model` does, with each correction added in.
nn::Llama merged(const nn::Llama& model);

}  // namespace gradus
