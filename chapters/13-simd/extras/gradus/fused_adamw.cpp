#include <simd/fast.hpp>

namespace gradus {

void fast::adamw(const optim::AdamStep& s) {
  if (s.weight.dtype() != float32 || !s.weight.is_contiguous() || !s.m.is_contiguous() ||
      !s.v.is_contiguous()) {
    return slots::adamw.plain()(s);
  }
  const Array grad = s.grad.contiguous();
  const simd::AdamRun run = {
      .weight = s.weight.write<float>(),
      .m = s.m.write<float>(),
      .v = s.v.write<float>(),
      .grad = grad.read<float>(),
      .beta1 = static_cast<float>(s.beta1),
      .beta2 = static_cast<float>(s.beta2),
      .one_minus_beta1 = static_cast<float>(1 - s.beta1),
      .one_minus_beta2 = static_cast<float>(1 - s.beta2),
      .decay = static_cast<float>(1 - s.lr * s.weight_decay),
      .rate = static_cast<float>(s.lr / (1 - std::pow(s.beta1, s.t))),
      .v_correction = static_cast<float>(1 / (1 - std::pow(s.beta2, s.t))),
      .eps = static_cast<float>(s.eps),
  };
  parallel_for(grad.numel(), grain_for(2),
               [&](int64_t begin, int64_t end) { table->adamw(run, begin, end); });
}

}  // namespace gradus
