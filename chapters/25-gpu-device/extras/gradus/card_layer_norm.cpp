// The host's side of normalise_rows.comp.
#include <bit>
#include <gradus/functional.hpp>
#include <gradus/record.hpp>
#include <private/card_ops.hpp>
#include <simd/fast.hpp>

namespace gradus::gpu {
namespace {

constexpr int64_t widest_row = 1 << 16;  // which keeps a thread's loops short

// The rows of x [N, D], normalised; or with the gradient of those, the gradient of x.
Array normalise_rows(const Array& x, double eps, const Array& grad = {}) {
  Array result = empty(x.shape(), float32, device());
  const Array rows = x.contiguous();
  const Views views = {result, rows, grad.defined() ? grad.to(device()).contiguous() : rows};
  for_each_piece(views, {most_groups, any_extent}, [&](const Piece& piece) {
    launch(piece.views, {shaders::normalise_rows,
                         grad.defined() ? 1 : 0,
                         {piece.views[0].size(0)},
                         {std::bit_cast<int32_t>(static_cast<float>(eps))}});
  });
  return result;
}

}  // namespace

Tensor layer_norm_on_card(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps) {
  if (x.device() != device() || x.dtype() != float32 || x.size(1) > widest_row) {
    return slots::layer_norm.plain()(x, weight, bias, eps);
  }
  const auto rule = [x = saved(x), eps](const Tensor& grad) -> Tensor {
    if (!is_grad_enabled()) return normalise_rows(x->data(), eps, grad.data());
    const auto plain = [eps](const Tensors& in) {
      return slots::layer_norm.plain()(in[0], {}, {}, eps);
    };
    return fast::recorded_gradients(grad, {x}, plain)[0];
  };
  Tensor y = record("layer_norm", normalise_rows(x.data(), eps), wrt(x, rule));
  if (weight.defined()) y = y * weight;
  return bias.defined() ? y + bias : y;
}

}  // namespace gradus::gpu
