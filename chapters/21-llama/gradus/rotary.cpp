#include <gradus/broadcast.hpp>
#include <gradus/join.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/promote.hpp>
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

namespace {

Tensor composed_rotary(const Tensor& x, const Tensor& cos, const Tensor& sin) {
  const Scope scope = lenient_broadcasting();  // the same turns [T, D / 2] serve every head
  // EXERCISE: Cut the last axis of x [..., T, D] in two, turn every point, and join the
  // | halves again.
  const int64_t pairs = x.size(-1) / 2;
  const Tensor across = x.narrow(-1, 0, pairs);
  const Tensor up = x.narrow(-1, pairs, pairs);
  return cat({across * cos - up * sin, across * sin + up * cos}, -1);
  // END EXERCISE
}

}  // namespace

constinit decltype(slots::rotary) slots::rotary = composed_rotary;

Tensor rotary(const Tensor& x, const Turns& turns) {
  const Shape& pairs = turns.cos.shape();
  if (x.ndim() < 2 || x.size(-1) % 2 != 0 || pairs != Shape{x.size(-2), x.size(-1) / 2} ||
      turns.sin.shape() != pairs) {
    throw ShapeError("rotary: an input [..., T, D] needs turns [T, D / 2], but they are {} and {}",
                     x.shape(), pairs);
  }
  const DType dtype = floating_type(x.dtype());
  return slots::rotary(x.to(dtype), turns.cos.to(dtype), turns.sin.to(dtype));
}

}  // namespace gradus
