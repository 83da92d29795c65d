#include <gradus/record.hpp>
#include <practice/wrong_slopes.hpp>

namespace gradus::practice {

Tensor mirrored(const Tensor& x) {
  // No arithmetic is done, so every slope is 1.
  const auto rule = [](const Tensor& grad) { return mirrored(grad); };
  return record("mirrored", x.data()[{slice(), slice(none, none, -1)}], wrt(x, rule));
}

Tensor lengths(const Tensor& x) {
  // The slope of a length in one of its elements is that element over the length.
  const auto rule = [x = saved(x)](const Tensor& grad, const Tensor& y) {
    return grad.unsqueeze(1) * x / y.unsqueeze(1);
  };
  const Tensor squares = x.data() * x.data();
  return record("lengths", sqrt(sum(squares, 1)).data(), wrt(x, rule));
}

Tensor standardised(const Tensor& x) {
  const Tensor scale = x.std(1, keepdims);
  return (x - x.mean(1, keepdims)) / scale;
}

Tensor smooth_peak(const Tensor& x) {
  const Tensor top = x.detach().max(1, keepdims);
  return top + log(exp(x - top).mean(1, keepdims));
}

}  // namespace gradus::practice
