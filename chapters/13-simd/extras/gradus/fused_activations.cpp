#include <gradus/record.hpp>
#include <simd/fast.hpp>

namespace gradus {

Tensor fast::relu(const Tensor& x) {
  if (x.dtype() != float32) return slots::tensor_relu.plain()(x);

  const auto rule = [loop = table->relu_rule](const Tensor& grad, const Tensor& y) -> Tensor {
    if (is_grad_enabled()) return where(y == 0, 0, grad);
    const Array x_grad = empty(grad.shape(), float32);
    for_each_run(x_grad, std::array{grad.data(), y.data()}, loop);
    return x_grad;
  };
  return record("relu", gradus::relu(x.data()), wrt(x, rule));
}

Tensor fast::gelu(const Tensor& x, Gelu form) {
  const auto plain = [form](const Tensors& in) { return slots::tensor_gelu.plain()(in[0], form); };
  if (x.dtype() != float32) return plain({x});

  InnerLoop* loop = form == Gelu::exact ? table->gelu_rule : table->gelu_tanh_rule;
  const auto rule = [x = saved(x), plain, loop](const Tensor& grad) -> Tensor {
    if (is_grad_enabled()) return recorded_gradients(grad, {x}, plain)[0];
    const Array x_grad = empty(grad.shape(), float32);
    for_each_run(x_grad, std::array{grad.data(), x->data()}, loop);
    return x_grad;
  };
  return record("gelu", gradus::gelu(x.data(), form), wrt(x, rule));
}

}  // namespace gradus
