#include <gradus/attention.hpp>

namespace gradus {

void detail::check_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask) {
  const auto leading = [](const Tensor& x) {
    return Shape(x.shape().begin(), x.shape().end() - 2);
  };
  if (q.ndim() < 2 || k.ndim() != q.ndim() || v.ndim() != q.ndim() || leading(k) != leading(q) ||
      leading(v) != leading(q) || k.size(-1) != q.size(-1) || v.size(-2) != k.size(-2)) {
    throw ShapeError(
        "attention: needs queries [..., T, D], keys [..., S, D] and values [..., S, E], but they "
        "are {}, {} and {}",
        q.shape(), k.shape(), v.shape());
  }
  if (!is_floating(q.dtype()) || k.dtype() != q.dtype() || v.dtype() != q.dtype()) {
    throw DTypeError("attention: needs one floating dtype, not {}, {} and {}", q.dtype(), k.dtype(),
                     v.dtype());
  }
  if (k.size(-1) == 0 || k.size(-2) == 0) {
    throw ShapeError("attention: keys of shape {} hold nothing to look at", k.shape());
  }
  if (mask == causal && q.size(-2) > k.size(-2)) {
    throw ShapeError("attention: {} causal queries cannot be the last of only {} positions",
                     q.size(-2), k.size(-2));
  }
}

}  // namespace gradus
