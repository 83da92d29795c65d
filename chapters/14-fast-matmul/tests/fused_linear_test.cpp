#include <gradus/autograd.hpp>
#include <gradus/functional.hpp>
#include <tests/product_cases.hpp>

namespace gradus::test {
namespace {

// Small whole numbers, whose sums are exact in any order.
Tensor whole_leaf(const Shape& shape) {
  return tensor(randint(-3, 4, shape).to(float32), requires_grad);
}

TEST(FusedLinear, ItAndItsGradientsAreThoseOfTheFormula) {
  for (const Shape& shape : {Shape{5}, Shape{1, 5}, Shape{7, 5}, Shape{2, 40, 5}}) {
    with_each_fast_product([&] {
      const Tensors in = {whole_leaf(shape), whole_leaf({5, 70}), whole_leaf({140})};
      const Tensor weight = in[1].T(), bias = in[2][slice({}, {}, 2)];
      const Tensor formula = matmul(in[0], in[1]) + bias;
      const Tensor seed = whole_leaf(formula.shape()).detach();
      const Tensor y = linear(in[0], weight, bias);
      EXPECT_SAME(y, formula);
      EXPECT_SAME(linear(in[0], weight), matmul(in[0], in[1]));
      formula.backward(seed);
      y.backward(-seed);
      for (const Tensor& x : in)
        EXPECT_SAME(x.grad(), zeros(x.shape())) << "The two should cancel.";
    });
  }
}

}  // namespace
}  // namespace gradus::test
