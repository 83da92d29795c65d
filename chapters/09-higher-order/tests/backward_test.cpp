#include <gradus/backward.hpp>
#include <tests/gradients.hpp>

namespace gradus::test {
namespace {

TEST(ChosenGradients, AreReturnedAndNotStored) {
  const Tensor x = leaf(2), unused = leaf({1, 2}), h = x * 3;
  const Tensors found = detail::gradients(h * h, tensor(1.0), {h, x, unused}, CreateGraph::no);
  EXPECT_SAME(found[0], 12);
  EXPECT_SAME(found[1], 36);
  EXPECT_SAME(found[2], {0, 0});
  EXPECT_FALSE(found[1].requires_grad());
  EXPECT_FALSE(x.grad().defined());
}

TEST(ChosenGradients, StopAtAFreedTensorButNeverPassThroughOne) {
  const Tensor x = leaf(2), h = x * 3;
  h.free_graph();
  const auto slopes = [&](const Tensors& inputs) {
    return detail::gradients(h * h, tensor(1.0), inputs, CreateGraph::no);
  };
  EXPECT_SAME(slopes({h})[0], 12) << "Nothing beneath h is needed.";
  EXPECT_SAME(slopes({h, tensor(5.0)})[1], 0) << "A constant lies beneath nothing.";
  for (const Tensors& inputs : {Tensors{x}, Tensors{h, x}}) {
    EXPECT_TRUE(throws_with<GradError>("free_graph", [&] { return slopes(inputs); }))
        << "The way from h to x is gone, so a gradient of 0 would be a wrong answer.";
  }
}

TEST(ChosenGradients, CanBeDifferentiatedAgainAndAgain) {
  const Tensor x = leaf(0);
  Tensor y = tanh(x);
  // The Taylor series of tanh begins x - x^3 / 3 + 2 x^5 / 15.
  for (const double derivative : {1, 0, -2, 0, 16}) {
    y = detail::gradients(y, tensor(1.0), {x}, create_graph)[0];
    EXPECT_CLOSE(y, derivative);
  }
  y = Tensor();
  EXPECT_EQ(x.node().use_count(), 1) << "A recorded backward pass must leave no cycle.";
}

}  // namespace
}  // namespace gradus::test
