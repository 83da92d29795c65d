// Ops that choose. The gradient goes to what was chosen, by where and never by multiplying with a
// mask: 0 times an infinite gradient would be NaN.
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

// The rule for an operand that gets nothing where it `loses`, and half where it is tied.
template <class Compare>
Edge contest(const Tensor& x, const Tensor& rival, Compare loses) {
  return wrt(x, [x = saved(x), rival = saved(rival), loses](const Tensor& grad) {
    return where(loses(*x, *rival), 0, where(*x == *rival, grad / 2, grad));
  });
}

}  // namespace

Tensor where(const Tensor& condition, const Tensor& a, const Tensor& b) {
  return record("where", where(condition.data(), a.data(), b.data()),
                wrt(a, [c = saved(condition)](const Tensor& grad) { return where(c, grad, 0); }),
                wrt(b, [c = saved(condition)](const Tensor& grad) { return where(c, 0, grad); }));
}

Tensor maximum(const Tensor& a, const Tensor& b) {
  return record("maximum", maximum(a.data(), b.data()),  //
                contest(a, b, std::less()), contest(b, a, std::less()));
}

Tensor minimum(const Tensor& a, const Tensor& b) {
  return record("minimum", minimum(a.data(), b.data()),  //
                contest(a, b, std::greater()), contest(b, a, std::greater()));
}

Tensor maximum(const Tensor& x, Scalar low) {
  const auto rule = [x = saved(x), low](const Tensor& grad) { return where(x <= low, 0, grad); };
  return record("maximum", maximum(x.data(), low), wrt(x, rule));
}

Tensor minimum(const Tensor& x, Scalar high) {
  const auto rule = [x = saved(x), high](const Tensor& grad) { return where(x >= high, 0, grad); };
  return record("minimum", minimum(x.data(), high), wrt(x, rule));
}

Tensor clip(const Tensor& x, Scalar low, Scalar high) {
  const auto rule = [x = saved(x), low, high](const Tensor& grad) {
    return where(logical_and(x >= low, x <= high), grad, 0);
  };
  return record("clip", clip(x.data(), low, high), wrt(x, rule));
}

Tensor abs(const Tensor& x) {
  return record("abs", abs(x.data()),
                wrt(x, [x = saved(x)](const Tensor& grad) { return grad * sign(x); }));
}

Tensor sign(const Tensor& x) {
  return record("sign", sign(x.data()),
                wrt(x, [](const Tensor& grad) { return zeros(grad.shape(), grad.dtype()); }));
}

}  // namespace gradus
