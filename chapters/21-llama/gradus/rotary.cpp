#include <gradus/broadcast.hpp>
#include <gradus/join.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

Turns turns_at(int64_t start, int64_t count, int64_t head_width, double base) {
  if (head_width < 2 || head_width % 2 != 0) {
    throw ValueError("turns_at: a head of {} numbers cannot be taken in pairs", head_width);
  }
  if (count < 0 || !(base > 0)) {
    throw ValueError("turns_at: there cannot be {} positions with a base of {}", count, base);
  }
  // EXERCISE: An angle is a position times the speed of its pair. arange(from, to, step, float64)
  // | makes a row of either, and pow, cos and sin take arrays.
  const Array speeds = pow(base, -arange(0, head_width, 2, float64) / head_width);  // [D / 2]
  const Array positions = arange(start, start + count, 1, float64);                 // [T]
  const Array angles = positions.unsqueeze(1) * speeds.unsqueeze(0);
  return {cos(angles), sin(angles)};
  // END EXERCISE
}

Tensor rotary(const Tensor& x, const Turns& turns) {
  const Shape& pairs = turns.cos.shape();
  if (x.ndim() < 2 || x.size(-1) % 2 != 0 || pairs != Shape{x.size(-2), x.size(-1) / 2}) {
    throw ShapeError("rotary: an input [..., T, D] needs turns [T, D / 2], but they are {} and {}",
                     x.shape(), pairs);
  }
  const Scope scope = lenient_broadcasting();  // the same turns serve every head
  const Tensor c = turns.cos.to(floating_type(x.dtype()));
  const Tensor s = turns.sin.to(c.dtype());
  // EXERCISE: Cut the last axis in two, turn every point by its c and s, and join the halves again.
  const Tensor across = x.narrow(-1, 0, pairs[1]);
  const Tensor up = x.narrow(-1, pairs[1], pairs[1]);
  return cat({across * c - up * s, across * s + up * c}, -1);
  // END EXERCISE
}

}  // namespace gradus
