#include <gradus/functional.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

Tensor plain_linear(const Tensor& x, const Tensor& weight, const Tensor& bias) {
  const Tensor y = matmul(x, weight.T());
  return bias.defined() ? y + bias : y;
}

}  // namespace

constinit decltype(slots::linear) slots::linear = plain_linear;

Tensor linear(const Tensor& x, const Tensor& weight, const Tensor& bias) {
  if (x.ndim() == 0 || weight.ndim() != 2 || x.size(-1) != weight.size(1)) {
    throw ShapeError("linear: an input [..., in] needs a weight [out, in], but they are {} and {}",
                     x.shape(), weight.shape());
  }
  if (bias.defined() && bias.shape() != Shape{weight.size(0)}) {
    throw ShapeError("linear: a weight of {} needs a bias of [{}], not {}", weight.shape(),
                     weight.size(0), bias.shape());
  }
  const Scope scope = lenient_broadcasting();
  return slots::linear(x, weight, bias);
}

}  // namespace gradus
