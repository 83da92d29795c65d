#include <gradus/losses.hpp>
#include <gradus/record.hpp>
#include <gradus/reductions.hpp>

namespace gradus {
namespace {

void check_paired(std::string_view op, const Tensor& prediction, const Tensor& target) {
  if (prediction.shape() == target.shape()) return;
  throw ShapeError(
      "{}: the prediction has shape {}, but the target {}. Is a squeeze or an unsqueeze missing?",
      op, prediction.shape(), target.shape());
}

Tensor reduced(const Tensor& losses, Reduce reduction) {
  if (reduction == Reduce::each) return losses;
  return reduction == Reduce::sum ? losses.sum() : losses.mean();
}

// log(p), but at least -100, and with a finite slope.
Tensor floored_log(const Tensor& p) {
  const Tensor tiny = p < std::exp(-100);
  return where(tiny, -100, log(where(tiny, 1, p)));
}

// log(p), or -100 where that is infinite.
Tensor finite_log(const Tensor& p) { return where(p == 0, -100, log(where(p == 0, 1, p))); }

bool are_chances(const Tensor& x) { return logical_and(x >= 0, x <= 1).all().item<bool>(); }

// -t log(p) - (1 - t) log(1 - p). It has a rule of its own because the floor is flat, and a model
// that was certain and wrong would otherwise get no gradient.
Tensor surprise(const Tensor& p, const Tensor& t) {
  const Array yes = floored_log(p.detach()).data();
  const Array no = floored_log(1 - p.detach()).data();
  const auto by_p = [p = saved(p), t = saved(t)](const Tensor& grad) {
    return grad * (*p - *t) / maximum(*p * (1 - *p), 1e-12);
  };
  const auto by_t = [p = saved(p)](const Tensor& grad) {
    return grad * (finite_log(1 - *p) - finite_log(*p));
  };
  return record("binary_cross_entropy", (t.data() - 1) * no - t.data() * yes, wrt(p, by_p),
                wrt(t, by_t));
}

// The same for p = sigmoid(x), which comes to log(1 + e^x) - t x. With the larger of 1 and e^x
// taken out of the logarithm, nothing overflows, and what is left is `miss` times x.
Tensor surprise_at_logits(const Tensor& x, const Tensor& t) {
  const Array miss = (x.data() > 0).to(x.dtype()) - t.data();
  const Array penalty = where(miss == 0, 0, miss * x.data());  // 0 even if x is infinite
  const auto by_x = [x = saved(x), t = saved(t)](const Tensor& grad) {
    return grad * (sigmoid(x) - *t);
  };
  const auto by_t = [x = saved(x)](const Tensor& grad) { return -grad * x; };
  return record("binary_cross_entropy_with_logits", penalty + log(1 + exp(-abs(x.data()))),
                wrt(x, by_x), wrt(t, by_t));
}

}  // namespace

Tensor mse_loss(const Tensor& prediction, const Tensor& target, Reduce reduction) {
  check_paired("mse_loss", prediction, target);
  const Tensor miss = prediction.to(floating_type(prediction.dtype())) - target;
  return reduced(miss * miss, reduction);
}

Tensor binary_cross_entropy(const Tensor& p, const Tensor& target, Reduce reduction) {
  check_paired("binary_cross_entropy", p, target);
  if (!are_chances(p)) {
    throw ValueError(
        "binary_cross_entropy: p must lie from 0 to 1; for raw scores, use "
        "binary_cross_entropy_with_logits");
  }
  if (!are_chances(target)) throw ValueError("binary_cross_entropy: a target must lie from 0 to 1");
  const DType dtype = floating_type(promote_types(p.dtype(), target.dtype()));
  return reduced(surprise(p.to(dtype), target.to(dtype)), reduction);
}

Tensor binary_cross_entropy_with_logits(const Tensor& logits, const Tensor& target,
                                        Reduce reduction) {
  check_paired("binary_cross_entropy_with_logits", logits, target);
  const DType dtype = floating_type(promote_types(logits.dtype(), target.dtype()));
  return reduced(surprise_at_logits(logits.to(dtype), target.to(dtype)), reduction);
}

}  // namespace gradus
