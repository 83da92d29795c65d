#include <gradus/losses.hpp>
#include <gradus/record.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

// logits is [N, C] and contiguous; the others are [N].
Array losses_of(const Array& logits, const std::vector<int64_t>& targets) {
  const int64_t n = logits.size(1);
  Array losses = empty({logits.size(0)}, float32);
  const float* x = logits.read<float>();
  float* out = losses.write<float>();
  fast::for_each_row(logits.size(0), 4 * n, [&](int64_t i) {
    out[i] = fast::table->cross_entropy(x + i * n, targets[i], n);
  });
  return losses;
}

Array gradient_of_losses(const std::vector<float>& grad, const Array& logits,
                         const std::vector<int64_t>& targets) {
  const int64_t n = logits.size(1);
  Array logits_grad = empty(logits.shape(), float32);
  const float* x = logits.read<float>();
  float* out = logits_grad.write<float>();
  fast::for_each_row(logits.size(0), 4 * n, [&](int64_t i) {
    fast::table->cross_entropy_rule(grad[i], x + i * n, targets[i], out + i * n, n);
  });
  return logits_grad;
}

}  // namespace

Tensor fast::cross_entropy(const Tensor& logits, const Array& classes) {
  const auto plain = slots::cross_entropy.plain();
  if (logits.dtype() != float32 || logits.numel() == 0) return plain(logits, classes);

  const auto rule = [plain, logits = saved(logits),
                     classes = saved(classes)](const Tensor& grad) -> Tensor {
    if (is_grad_enabled()) {
      const auto losses = [&](const Tensors& in) { return plain(in[0], classes->data()); };
      return recorded_gradients(grad, {logits}, losses)[0];
    }
    return gradient_of_losses(grad.to_vector<float>(), logits->data().contiguous(),
                              classes->to_vector<int64_t>());
  };
  const Array losses = losses_of(logits.data().contiguous(), classes.to_vector<int64_t>());
  return record("cross_entropy", losses, wrt(logits, rule));
}

}  // namespace gradus
