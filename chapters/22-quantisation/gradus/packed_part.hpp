// A Llama whose matrices are packed.
#pragma once

#include <gradus/llama.hpp>
#include <gradus/packed.hpp>

namespace gradus {

namespace nn {

/// A `Projection` whose weights are packed. They are no parameters, and cannot be trained.
struct PackedProjection : Part {
  explicit PackedProjection(PackedMatrix packed) : matrix(std::move(packed)) {}
  Tensor forward(const Tensor& x) override { return packed_linear(x, matrix); }
  Tensor numbers() const override { return unpack(matrix); }
  Tensor rows(const Tensor& indices) override;
  std::string describe() const override;

  PackedMatrix matrix;  ///< [out, in]
};

}  // namespace nn

/// How to keep the matrix called `name`, in a model that is to have the packing `wanted`. Those
/// that rounding hurts most keep 8 bits, and one that cannot be cut into blocks keeps 16.
Packing packing_for(const std::string& name, int64_t columns, Packing wanted);

/// The same model with its matrices packed.
nn::Llama quantised(const nn::Llama& model, Packing wanted);

}  // namespace gradus
