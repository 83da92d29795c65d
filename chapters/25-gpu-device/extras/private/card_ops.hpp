// The card's own version of each slot. One that returns an undefined result cannot do that work.
#pragma once

#include <gradus/attention.hpp>
#include <gradus/broadcast.hpp>
#include <gradus/fold.hpp>
#include <gradus/map.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/pieces.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::shaders {

gpu::Code elementwise();
gpu::Code fold_steps();
gpu::Code normalise_rows();
gpu::Code move_slices();
gpu::Code draw_uniform();
gpu::Code adamw_step();
gpu::Code attend_tiles();
gpu::Code attend_tiles_back();

}  // namespace gradus::shaders

namespace gradus::gpu {

// Some of the cases of elementwise.comp.
enum class Op : uint8_t { copy, add, maximum, minimum, gelu_rule = 28, gelu_tanh_rule };

inline bool suits_shaders(DType dtype) { return dtype == float32 || dtype == boolean; }

// `x` with a new axis, stretched to the shape of an op's loops.
inline Array stretched(const Array& x, int64_t axis, const Shape& loops) {
  return broadcast_to(x.unsqueeze(axis), loops);
}

// Writes an op of up to three inputs, which broadcast to it, to a view on the card.
void apply(Op op, const Array& result, std::span<const Array> inputs);

Array map_on_card(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape);
Array copy_on_card(const Array& x, DType dtype);
Array uniform_on_card(const Shape& shape, DType dtype, Device place, Generator generator);
Array fold_on_card(const FoldLoops& loops, const Array& x, const Shape& shape);
Array matmul_on_card(const Array& a, const Array& b);
Array take_on_card(const Array& x, int64_t axis, const Array& indices);
Tensor spread_on_card(const Tensor& picked, int64_t axis, const Array& indices, const Shape& shape);
Tensor gelu_on_card(const Tensor& x, Gelu form);
Tensor softmax_on_card(const Tensor& x, int64_t axis);
Tensor layer_norm_on_card(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps);
Tensor attention_on_card(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask);
void adamw_on_card(const optim::AdamStep& step);

}  // namespace gradus::gpu
