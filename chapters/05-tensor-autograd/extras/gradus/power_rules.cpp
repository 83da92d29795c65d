// Powers, whose slopes need care at 0, and division with a remainder.
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

// b a^(b - 1). At 0^0 that would be 0 times infinity, although a^0 is flat.
Tensor slope_in_base(const Tensor& a, const Tensor& b) {
  return b * pow(a, where(logical_and(a == 0, b == 0), 0, b - 1));
}

// a^b log(a). At a = 0 that would be 0 times infinity, although 0^b is flat for positive b.
Tensor slope_in_exponent(const Tensor& a, const Tensor& b, const Tensor& y) {
  return y * log(where(logical_and(a == 0, b >= 0), 1, a));
}

}  // namespace

Tensor pow(const Tensor& a, const Tensor& b) {
  const auto base_rule = [a = saved(a), b = saved(b)](const Tensor& grad) {
    return grad * slope_in_base(a, b->to(grad.dtype()));
  };
  const auto exponent_rule = [a = saved(a), b = saved(b)](const Tensor& grad, const Tensor& y) {
    return grad * slope_in_exponent(a->to(grad.dtype()), b, y);
  };
  return record("pow", pow(a.data(), b.data()), wrt(a, base_rule), wrt(b, exponent_rule));
}

Tensor floor_divide(const Tensor& a, const Tensor& b) {
  const auto flat = [](const Tensor& grad) { return zeros(grad.shape(), grad.dtype()); };
  return record("floor_divide", floor_divide(a.data(), b.data()), wrt(a, flat), wrt(b, flat));
}

Tensor remainder(const Tensor& a, const Tensor& b) {
  // a - b floor(a / b), where the floor is flat.
  return record(
      "remainder", remainder(a.data(), b.data()), wrt(a, [](const Tensor& grad) { return grad; }),
      wrt(b,
          [a = saved(a), b = saved(b)](const Tensor& grad) { return -grad * floor_divide(a, b); }));
}

}  // namespace gradus
