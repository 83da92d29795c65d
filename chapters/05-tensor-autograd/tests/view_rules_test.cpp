#include <tests/gradients.hpp>
#include <tests/letting_go.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// `view` is a generic lambda, so the same code makes the array that the tensor has to match.
void expect_view(const Shape& shape, const auto& view, const char* cause) {
  const Tensor x = random_leaf(shape);
  EXPECT_SAME(view(x), view(x.data())) << "A tensor's view holds what its array's view holds.";
  EXPECT_EQ(shares_storage(view(x), x), shares_storage(view(x.data()), x.data()))
      << "A tensor's view copies only where its array's view does.";
  // The product is a temporary, which is gone by the time the rule runs.
  EXPECT_GRADIENTS([&](const Tensors& in) { return view(in[0] * in[0]); }, {x}) << cause;
}

#define VIEW(expression) [&](const auto& x) { return expression; }

TEST(ViewRules, ReshapePoursTheGradientBackIntoTheOldShape) {
  const Tensor matrix = leaf({{1, 2, 3}, {4, 5, 6}});
  matrix.reshape({3, 2}).backward(leaf({{10, 20}, {30, 40}, {50, 60}}));
  EXPECT_SAME(matrix.grad(), {{10, 20, 30}, {40, 50, 60}})
      << "Reshaping keeps the order of the elements, so its gradient is no transpose.";
  const char* cause = "Does the rule capture the shape of the input, by value?";
  expect_view({2, 3}, VIEW(x.reshape({-1, 2})), cause);
  expect_view({3, 3}, VIEW(x.view({9})), cause);
}

TEST(ViewRules, FlattenSqueezeAndUnsqueezeGiveBackTheOldShapeToo) {
  const char* cause = "The input's shape is all that the rule needs.";
  expect_view({2, 3, 2}, VIEW(x.flatten()), cause);
  expect_view({2, 3, 2}, VIEW(x.flatten(1)), cause);
  expect_view({2, 3, 2}, VIEW(x.flatten(0, -2)), cause);
  expect_view({1, 3, 1, 3}, VIEW(x.squeeze()), cause);
  expect_view({1, 3, 1}, VIEW(x.squeeze(-1)), cause);
  expect_view({3, 1, 3}, VIEW(x.squeeze(1)), cause);
  for (const int64_t axis : {0, 1, -1}) expect_view({3, 1}, VIEW(x.unsqueeze(axis)), cause);
  expect_view({3, 3}, VIEW(x.unsqueeze(1)), cause);
}

TEST(ViewRules, TransposeSwapsTheSameTwoAxesBack) {
  const Tensor square = leaf({{1, 2}, {3, 4}});
  square.T().backward(leaf({{10, 20}, {30, 40}}));
  EXPECT_SAME(square.grad(), {{10, 30}, {20, 40}})
      << "A square keeps its shape, but its elements have moved. A reshape does not undo that.";
  const char* cause = "Does the rule swap the two axes that were asked for?";
  expect_view({2, 2, 2}, VIEW(x.transpose(0, 1)), cause);
  expect_view({2, 2, 2}, VIEW(x.transpose(-1, 0)), cause);
  expect_view({2, 3, 4}, VIEW(x.transpose()), cause);
  expect_view({3, 3}, VIEW(x.T().view({9})), "A reshape's input need not be contiguous.");
  expect_view({3, 3}, VIEW(x.reshape({1, 3, 3}).T()), "A reshape's grad need not be contiguous.");
}

TEST(ViewRules, PermuteIsUndoneByTheInverseOrder) {
  const char* cause = "Permuting by the same order again undoes a swap, but not a rotation.";
  Ints order = {0, 1, 2};
  do {
    expect_view({2, 2, 2}, VIEW(x.permute(order)), cause);
  } while (std::next_permutation(order.begin(), order.end()));
  expect_view({2, 2, 2, 2}, VIEW(x.permute({1, 3, 0, 2})), cause);
  expect_view({2, 3, 4}, VIEW(x.permute({1, 2, 0})), cause);
}

TEST(ViewRules, PermuteTakesNegativeAxesOrNone) {
  expect_view({2, 2, 2}, VIEW(x.permute({-1, 0, -2})), "Wrap the axes before inverting them.");
  expect_view({2, 2, 2, 2}, VIEW(x.permute()), "With no order, all the axes are reversed.");
}

TEST(ViewRules, ACopyHasItsOwnNumbersButKeepsItsHistory) {
  const char* cause = "Unlike detach(), copy() is recorded, with slope 1.";
  expect_view({2, 3}, VIEW(x.copy()), cause);
  expect_view({3, 3}, VIEW(x.T().contiguous()), cause);
}

TEST(ViewRules, AGradientFlowsBackThroughAChangeOfFloat) {
  const Tensor x = leaf({1.5, 2.5}), upstream = tensor({3, -5}, float32, requires_grad);
  const Tensor y = x.to(float32);
  ASSERT_EQ(y.dtype(), float32);
  EXPECT_SAME(y, {1.5, 2.5});
  y.backward(upstream);
  ASSERT_SAME(x.grad(), {3, -5}) << "A conversion has slope 1.";
  EXPECT_EQ(x.grad().dtype(), float64);
  EXPECT_TRUE(detail::slopes_at({x}, y, upstream)[0].requires_grad())
      << "Is the rule written in Tensor ops, with no data()?";
  EXPECT_GRADIENTS([](const Tensors& in) { return in[0].astype(float64); }, {x})
      << "Asking for the dtype that a tensor already has must not cut its history.";
  EXPECT_FALSE(x.to(int64).requires_grad()) << "Only floats can require a gradient.";
}

TEST(ViewRules, NoRuleKeepsTheNumbersAlive) {
  const auto expect_let_go = [](const char* op, const auto& view) {
    EXPECT_TRUE(lets_go_of_its_input(view, {2, 3}))
        << "In " << op << ". Capture the shape or the axes that the rule needs, and no tensor.";
  };
  expect_let_go("reshape", VIEW(x.reshape({6})));
  expect_let_go("transpose", VIEW(x.transpose(0, 1)));
  expect_let_go("permute", VIEW(x.permute({1, 0})));
  expect_let_go("permute", VIEW(x.permute()));
  expect_let_go("to", VIEW(x.to(float32)));
}

// A view only moves elements, so a gradient that is the view itself must come back as the input.
void expect_round_trip(const Shape& shape, const auto& view, const char* cause) {
  SCOPED_TRACE("the input has shape " + to_string(shape));
  const Tensor x = random_leaf(shape);
  ASSERT_SAME(view(x), view(x.data())) << "A tensor's view holds what its array's view holds.";
  view(x).backward(view(x.data()));
  EXPECT_SAME(x.grad(), x) << cause;
}

TEST(ViewRules, AnyReshapeSendsEachGradientHome) {
  const auto check = [](Generator& random) {
    const Shape shape = random_shape(random, 3);
    expect_round_trip(shape, VIEW(x.reshape({shape.back(), -1})), "Give grad the input's shape.");
  };
  for_random_cases(check, 50);
}

TEST(ViewRules, AnyOrderOfAxesSendsEachGradientHome) {
  const auto check = [](Generator& random) {
    const Shape shape = random_shape(random, 3);
    Ints order = random_order(random, std::ssize(shape));
    for (int64_t& axis : order) axis -= random.integer(0, 2) * std::ssize(shape);
    SCOPED_TRACE("the order is " + to_string(order));
    expect_round_trip(shape, VIEW(x.permute(order)), "Wrap the axes, and then invert their order.");
  };
  for_random_cases(check, 50);
}

TEST(ViewRules, ReversingAnyAxesSendsEachGradientHome) {
  const auto check = [](Generator& random) {
    expect_round_trip(random_shape(random, 2), VIEW(x.permute()), "Reverse the axes of grad too.");
  };
  for_random_cases(check, 50);
}

}  // namespace
}  // namespace gradus::test
