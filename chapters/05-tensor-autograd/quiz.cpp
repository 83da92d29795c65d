// Pencil questions on gradients of tensors.
#include <demo/quiz.hpp>
#include <gradus/autograd.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Tensor pick_leaf(const Shape& shape) { return tensor(pick_numbers(shape), requires_grad); }

Question asking(const std::string& formula, const Tensor& x, const Tensor& y,
                const std::string& why) {
  sum_to(y, {}).backward();
  return {format("`x` holds `{}`, and the loss is the sum of the elements of `{}`. What are the "
                 "elements of `x.grad()`?",
                 code(x.data()), formula),
          text(x.grad().data()), why};
}

Question stretched() {
  const Tensor x = pick_leaf(pick(0, 1) == 0 ? Shape{2} : Shape{2, 1});
  const Array c = pick_numbers({2, 2});
  return asking("x * " + code(c), x, x * c,
                format("x was repeated along axis {}, so the other factor is summed along it.",
                       x.ndim() - 1));
}

Question product() {
  const Tensor x = pick_leaf({1, 2});
  const Array w = pick_numbers({2, 2});
  return asking(format("matmul(x, {})", code(w)), x, matmul(x, w),
                "It is matmul(grad, w.T()) with a grad of ones: the sum of each row of w.");
}

Question rule_shape() {
  const Shape s = pick_shape(3);
  const Tensor bias = pick_leaf({s[1], 1});
  sum_to(zeros(s) + bias, {}).backward();
  return {format("A `bias` of shape {} is added to a tensor of shape {}, and the result is summed. "
                 "Every element of `bias.grad()` is the same number. Which?",
                 bias.shape(), s),
          text(bias.grad().data()[{0, 0}]),
          format("Each element of the bias was used {} × {} times, each time with slope 1.", s[0],
                 s[2])};
}

Question detached() {
  const Tensor x = pick_leaf({3});
  const int64_t a = pick(1, 4);
  return asking(
      format("x * x.detach() + {} * x", a), x, x * x.detach() + a * x,
      format("The detached factor is a constant, so the slope is x + {0} and not 2x + {0}.", a));
}

Question sliced() {
  const Tensor x = pick_leaf({4});
  const int64_t start = pick(0, 1);
  return asking(
      format("pow(x[slice({}, none, 2)], 2)", start), x, pow(x[slice(start, none, 2)], 2),
      format("Positions {} and {} get 2x. The others had no part in the loss.", start, start + 2));
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {stretched, product, rule_shape, detached, sliced});
}
