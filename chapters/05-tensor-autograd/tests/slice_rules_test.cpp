#include <tests/if_stopped.hpp>
#include <tests/letting_go.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

constexpr const char* by_value = "A rule runs after its op has returned. Capture `pick` by value.";

TEST(SliceRules, TheGradientGoesBackToItsPlacesAmongZeros) {
  if_stopped(by_value);
  const Tensor x = leaf({{1, 2, 3}, {4, 5, 6}}), y = x[{slice(), slice(0, 3, 2)}];
  ASSERT_SAME(y, {{1, 3}, {4, 6}});
  EXPECT_TRUE(shares_storage(y, x)) << "A slice is a view.";
  ASSERT_NO_THROW(y.backward(leaf({{10, 20}, {30, 40}}))) << "The rule answers in the shape of x.";
  EXPECT_SAME(x.grad(), {{10, 0, 20}, {30, 0, 40}})
      << "What was not taken gets 0. Write the rest through pick(whole), with assign_.";
}

TEST(SliceRules, ASliceMayRunBackwardsOrBeOfASlice) {
  const Tensor row = leaf({0, 1, 2, 3, 4}), matrix = leaf({{1, 2}, {3, 4}, {5, 6}});
  row[slice(9, 0, -2)].backward(leaf({1, 10}));
  EXPECT_SAME(row.grad(), {0, 0, 10, 0, 1}) << "`pick` knows the places, and their order.";
  matrix[2][1].backward();
  EXPECT_SAME(matrix.grad(), {{0, 0}, {0, 0}, {0, 1}});
}

TEST(SliceRules, TheZerosHaveTheDtypeOfTheGradient) {
  const Tensor x = leaf({1, 2});
  x[0].backward(leaf(1 + 1e-12));
  EXPECT_NEAR(x.grad().at({0}) - 1, 1e-12, 1e-15) << "zeros(shape) is float32, which loses digits.";
}

#define PART(...) [](const Tensors& in) { return __VA_ARGS__; }

TEST(SliceRules, PuttingBackHasAGradientToo) {
  if_stopped(by_value);
  const Tensor x = leaf({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
  for (const TensorFunction& part : std::vector<TensorFunction>{
           PART(in[0][1]), PART(in[0][{slice(), -1}]), PART(in[0][{1, 2}]),
           PART(in[0][slice(2, 2)]), PART(in[0][{slice(1, none), slice(none, none, -2)}]),
           PART(in[0].T()[slice(1, 3)][0]), PART(in[0].narrow(-1, 1, 2)),
           PART(in[0][slice(0, 2)] * in[0][slice(1, 3)]),
           PART(broadcast_to(in[0][0], {3, 3})[{slice(1, 3), 1}])}) {
    EXPECT_GRADIENTS(part, {x}) << "Is put_back recorded, with a rule that takes the part again?";
  }
}

TEST(SliceRules, NeitherRuleKeepsTheNumbersAlive) {
  EXPECT_TRUE(lets_go_of_its_input([](const Tensor& x) { return x[0]; }, {2, 3}))
      << "A lambda that mentions x holds all of x. Capture only its shape.";
  const Tensor x = leaf({1, 2});
  const auto put_back = [&](const Tensor& grad) { return x[0].node()->rule(grad, Tensor())[0]; };
  EXPECT_TRUE(lets_go_of_its_input(put_back, {})) << "The rule of put_back needs only `pick`.";
}

// Calls `check(x, axis, start, count)` with a stretch of one axis of a leaf.
void for_random_parts(const auto& check, int cases) {
  const auto one_case = [&](Generator& random) {
    const Tensor x = random_leaf({random.integer(1, 4), random.integer(1, 4)});
    const int64_t axis = random.integer(0, 2), start = random.integer(0, x.size(axis));
    const int64_t count = random.integer(1, x.size(axis) - start + 1);
    SCOPED_TRACE(testing::Message()
                 << "narrow(" << axis << ", " << start << ", " << count << ") of " << x.shape());
    check(x, axis, start, count);
  };
  for_random_cases(one_case, cases);
}

TEST(SliceRules, AnyPartGetsItsGradientAndTheRestNone) {
  const auto check = [](const Tensor& x, int64_t axis, int64_t start, int64_t count) {
    const Tensor y = x.narrow(axis, start, count), grad = random_leaf(y.shape(), 1, 2);
    ASSERT_SAME(y, x.data().narrow(axis, start, count));
    y.backward(grad);
    EXPECT_SAME(x.grad().data().narrow(axis, start, count), grad) << "Write it through `pick`.";
    EXPECT_SAME(sum_to(x.grad().data() != 0, {}), y.numel()) << "What was not taken gets 0.";
  };
  for_random_parts(check, 40);
}

TEST(SliceRules, AnyPartAgreesWithNudgingTwice) {
  const auto check = [](const Tensor& x, int64_t axis, int64_t start, int64_t count) {
    EXPECT_GRADIENTS([&](const Tensors& in) { return in[0].narrow(axis, start, count); }, {x})
        << "Taking and putting back are each other's gradient.";
  };
  for_random_parts(check, 10);
}

}  // namespace
}  // namespace gradus::test
