#include <tests/gradients.hpp>
#include <tests/letting_go.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus::test {
namespace {

Tensor square() { return leaf({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}); }

// What y.backward(grad) would leave in x.grad(). That method is a later exercise.
Tensor sent_back(const Tensor& x, const Tensor& y, const Tensor& grad) {
  return detail::slopes_at({x}, y, grad)[0];
}

TEST(Unbroadcast, AxesThatWereAddedAreSummedAway) {
  EXPECT_SAME(unbroadcast(square(), {3}, float64), {12, 15, 18})
      << "Shapes line up from the right, so a [3] was repeated down the rows. Add the copies up.";
  EXPECT_SAME(unbroadcast(square(), Shape(), float64), 45) << "One number went everywhere.";
  EXPECT_SAME(unbroadcast(leaf({{1, 2, 3}}), {3}, float64), {1, 2, 3})
      << "[1, 3] and [3] have as many elements, but they are not the same shape.";
}

TEST(Unbroadcast, AxesThatWereStretchedAreSummedAndKept) {
  EXPECT_SAME(unbroadcast(square(), {3, 1}, float64), {{6}, {15}, {24}})
      << "The ranks are equal, yet axis 1 was stretched. It must stay, with extent 1.";
  EXPECT_SAME(unbroadcast(square(), {1, 3}, float64), {{12, 15, 18}});
  const Tensor cube = arange(0, 8, 1, float64).reshape({2, 2, 2});
  EXPECT_SAME(unbroadcast(cube, {2, 1}, float64), {{10}, {18}})
      << "One axis was added and another stretched. Are both summed?";
  EXPECT_SAME(unbroadcast(zeros({2, 0}, float64), {2, 1}, float64), {{0}, {0}})
      << "An extent of 1 also stretches to 0, and a sum of nothing is 0.";
}

TEST(Unbroadcast, TheGradientTakesTheDtypeOfTheInput) {
  const Tensor grad = random_leaf({2, 3});
  EXPECT_SAME(unbroadcast(grad, {2, 3}, float64), grad) << "Nothing was broadcast or promoted.";
  EXPECT_EQ(unbroadcast(grad, {3}, float32).dtype(), float32) << "Is the sum converted?";
  EXPECT_EQ(unbroadcast(grad, {2, 3}, float32).dtype(), float32)
      << "An input can be promoted without being broadcast. Does an early return skip the dtype?";
  EXPECT_EQ(unbroadcast(ones({2, 3}, float32), {3}, float64).dtype(), float64);
}

TEST(Unbroadcast, ItCanBeDifferentiatedInTurn) {
  for (const Shape& shape : {Shape{3, 3}, Shape{3, 1}, Shape{3}, Shape()}) {
    const auto fit = [&](const Tensors& in) { return unbroadcast(in[0], shape, float64); };
    EXPECT_GRADIENTS(fit, {random_leaf({3, 3})})
        << "To " << shape << ". Does unbroadcast use Tensor ops, with no data()?";
  }
  EXPECT_TRUE(unbroadcast(square(), {3}, float32).requires_grad())
      << "Converting the data() drops the history. Convert the Tensor.";
}

TEST(Unbroadcast, ABroadcastElementCollectsTheGradientsOfItsCopies) {
  const Tensor x = leaf({{1}, {2}, {3}});
  const Tensor y = broadcast_to(x, {3, 3});
  ASSERT_SAME(y, {{1, 1, 1}, {2, 2, 2}, {3, 3, 3}});
  EXPECT_SAME(sent_back(x, y, square()), {{6}, {15}, {24}})
      << "Gradients of copies add up; they do not average.";
  for (const Shape& from : {Shape{3, 3, 3}, Shape{3, 1}, Shape{3}, Shape()}) {
    const auto stretch = [](const Tensors& in) { return broadcast_to(in[0], {3, 3, 3}); };
    EXPECT_GRADIENTS(stretch, {random_leaf(from)}) << "In the rule of broadcast_to.";
  }
}

TEST(Unbroadcast, EveryTermOfASumGetsThatSumsGradient) {
  const Tensor x = leaf({{1, 2}, {3, 4}});
  const Tensor y = sum_to(x, {2, 1});
  ASSERT_SAME(y, {{3}, {7}});
  EXPECT_SAME(sent_back(x, y, leaf({{10}, {20}})), {{10, 10}, {20, 20}})
      << "Stretch grad back to the shape of x.";
  for (const Shape& to : {Shape{3, 3, 3}, Shape{3, 1}, Shape{3}, Shape()}) {
    const auto sum = [&](const Tensors& in) { return sum_to(in[0] * in[0], to); };
    EXPECT_GRADIENTS(sum, {random_leaf({3, 3, 3})})
        << "In the rule of sum_to " << to << ". Does it capture the shape of x by value?";
  }
}

TEST(Unbroadcast, EachOperandOfAnOpGetsAGradientOfItsOwnShape) {
  const Tensor column = random_leaf({3, 1}), row = random_leaf({1, 4});
  const Tensor y = column + row, grad = ones({3, 4});
  EXPECT_SAME(sent_back(column, y, grad), {{4}, {4}, {4}})
      << "Each element of the column is used 4 times.";
  EXPECT_SAME(sent_back(row, y, grad), {{3, 3, 3, 3}})
      << "Each element of the row is used 3 times.";
}

TEST(Unbroadcast, TheRulesKeepAShapeAndNoNumbers) {
  const char* cause = "A lambda that mentions x holds all of x. Capture only its shape.";
  const auto stretch = [](const Tensor& x) { return broadcast_to(x, {2, 3}); };
  EXPECT_TRUE(lets_go_of_its_input(stretch, {3})) << "In broadcast_to. " << cause;
  const auto add_up = [](const Tensor& x) { return sum_to(x, {3}); };
  EXPECT_TRUE(lets_go_of_its_input(add_up, {2, 3})) << "In sum_to. " << cause;
}

// Calls `check(small, large)` on leaves, of which the first stretches to the shape of the second.
void for_random_stretches(FunctionRef<void(const Tensor&, const Tensor&)> check) {
  const auto one_case = [&](Generator& random) {
    const Tensor large = random_leaf(random_shape(random, 1));
    const Tensor small = random_leaf(random_view_within(random, large.shape()).shape());
    SCOPED_TRACE("the shapes are " + to_string(small.shape()) + " and " + to_string(large.shape()));
    check(small, large);
  };
  for_random_cases(one_case, 50);
}

TEST(Unbroadcast, AnyGradientTakesTheShapeAndTheDtypeOfItsInput) {
  for_random_stretches([](const Tensor& small, const Tensor& large) {
    const Tensor grad =
        unbroadcast(broadcast_to(small.data(), large.shape()), small.shape(), float32);
    EXPECT_CLOSE(grad, small.data() * (large.numel() / small.numel())) << "Add up the copies.";
    EXPECT_EQ(grad.dtype(), float32) << "Convert it, whether or not anything was summed.";
  });
}

TEST(Unbroadcast, AnyBroadcastForwardsIsASumBackwards) {
  for_random_stretches([](const Tensor& x, const Tensor& grad) {
    const Tensor y = broadcast_to(x, grad.shape());
    ASSERT_SAME(y, broadcast_to(x.data(), grad.shape()));
    EXPECT_CLOSE(sent_back(x, y, grad), sum_to(grad.data(), x.shape()))
        << "The gradients of copies add up.";
  });
}

TEST(Unbroadcast, AnySumForwardsIsABroadcastBackwards) {
  for_random_stretches([](const Tensor& grad, const Tensor& x) {
    const Tensor y = sum_to(x, grad.shape());
    ASSERT_CLOSE(y, sum_to(x.data(), grad.shape()));
    EXPECT_SAME(sent_back(x, y, grad), broadcast_to(grad.data(), x.shape()))
        << "Each term gets its sum's gradient.";
  });
}

}  // namespace
}  // namespace gradus::test
