#include <gradus/llama_ops.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

Tensor grouped_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask) {
  if (q.ndim() != 4 || k.ndim() != 4 || v.shape() != k.shape() || k.size(0) != q.size(0) ||
      k.size(1) == 0 || q.size(1) % k.size(1) != 0) {
    throw ShapeError(
        "grouped_attention: needs queries [B, H, T, D], and keys and values [B, G, S, D] where G "
        "divides H, but they are {}, {} and {}",
        q.shape(), k.shape(), v.shape());
  }
  // EXERCISE: Give each group of heads an axis of its own, stretch the keys and values along it,
  // | and call scaled_dot_product_attention, which takes any number of leading axes.
  const int64_t groups = k.size(1);
  const int64_t each = q.size(1) / groups;
  const Tensor grouped = q.reshape({q.size(0), groups, each, q.size(2), q.size(3)});
  const auto shared = [&](const Tensor& x) {
    return broadcast_to(x.unsqueeze(2), {x.size(0), groups, each, x.size(2), x.size(3)});
  };
  return scaled_dot_product_attention(grouped, shared(k), shared(v), mask).flatten(1, 2);
  // END EXERCISE
}

}  // namespace gradus
