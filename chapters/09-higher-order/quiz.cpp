// Pencil questions on Jacobians and second derivatives.
#include <demo/quiz.hpp>
#include <gradus/higher_order.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question second_derivative() {
  const int64_t power = pick(3, 5);
  const Tensor x = tensor(pick_numbers({}, 1, 3), requires_grad);
  return {format("`x` is {} and `y = pow(x, {})`. What is `grad(grad(y, x, create_graph), x)`?",
                 text(x.data()), power),
          text(grad(grad(pow(x, power), x, create_graph), x).data()),
          format("The slope is {0} x^{1}, and its slope is {0} * {1} x^{2}.", power, power - 1,
                 power - 2)};
}

Question jacobian_shape() {
  const Shape s = pick_shape(3);
  const Tensor x = ones({s[0], s[1]}), w = ones({s[1], s[2]});
  return {format("`x` has shape {} and `w` has shape {}. What is the shape of the Jacobian of "
                 "`matmul(x, w)` with respect to `x`?",
                 x.shape(), w.shape()),
          to_string(jacobian([&](const Tensor& t) { return matmul(t, w); }, x).shape()),
          "It is the shape of the result, followed by that of the input."};
}

Question product() {
  const Array a = pick_numbers({2, 2}), v = pick_numbers({2}, 1, 3);
  const UnaryFunction f = [&](const Tensor& x) { return matmul(a, x); };
  const bool left = pick(0, 1) == 0;
  return {
      format("`f(x)` is `matmul(a, x)`, where `a` has the elements {}. `v` has the elements {}. "
             "What are the elements of `{}(f, x, v)`?",
             text(a), text(v), left ? "vjp" : "jvp"),
      text((left ? vjp : jvp)(f, v, v, {}).data()),
      format("The Jacobian is the matrix itself, and v weighs its {}.", left ? "rows" : "columns")};
}

Question small_hessian() {
  const Array x = pick_numbers({2});
  return {format("`f(x)` is `x[0] * x[0] * x[1]`. What are the elements of its Hessian where `x` "
                 "has the elements {}?",
                 text(x)),
          text(hessian([](const Tensor& t) { return t[0] * t[0] * t[1]; }, x).data()),
          "For a^2 b the gradient is [2ab, a^2], whose Jacobian is [[2b, 2a], [2a, 0]]."};
}

Question kink() {
  const Array x = pick_numbers({3}, 1, 5) * array({1, -1, 1}), v = pick_numbers({3});
  return {format("`f(x)` is `sum(relu(x) * x)`. `x` has the elements {} and `v` the elements {}. "
                 "What are the elements of `hvp(f, x, v)`?",
                 text(x), text(v)),
          text(hvp([](const Tensor& t) { return sum(relu(t) * t); }, x, v).data()),
          "Each term is x^2 or 0, so the Hessian is diagonal: 2 where x is positive, and else 0."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {second_derivative, jacobian_shape, product, small_hessian, kink});
}
