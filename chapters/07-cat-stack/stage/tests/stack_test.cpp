#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Stack, LaysPiecesAlongANewAxis) {
  const char* cause = "Give each piece a new axis of extent 1 at `axis`, and cat along it.";
  Tensor a = leaf({2}, {1, 2}), b = leaf({2}, {3, 4});
  EXPECT_HOLDS(stack(Tensors{a, b, a}, 0), {3, 2}, {1, 2, 3, 4, 1, 2}) << cause;
  EXPECT_HOLDS(stack(Tensors{a, b}, 1), {2, 2}, {1, 3, 2, 4}) << cause;
  EXPECT_HOLDS(stack(Tensors{leaf(Ints(), {7})}, 0), {1}, {7}) << cause;
}

TEST(Stack, KeepsEachPiecesHistory) {
  Random random;
  for (const int64_t axis : {0, 1, 2}) {
    ASSERT_GRADIENTS(stack(Tensors{x[0], x[1]}, axis), random.grid({2, 2}), random.grid({2, 2}))
        << "Reshape the Tensor, and not its data(): that would start a new leaf.";
  }
}

TEST(Stack, RefusesPiecesOfTwoShapes) {
  if_stopped("Check the pieces and the axis before you use them.");
  Tensor a = leaf(counting({2}));
  EXPECT_REFUSED(stack(Tensors{a, leaf(counting({3}))}, 0));
  EXPECT_REFUSED(stack(Tensors{a}, 2)) << "The result has only the axes 0 and 1.";
  EXPECT_REFUSED(stack(Tensors(), 0));
}

TEST(Stack, PutsTheLayersOfAnyTensorBackTogether) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    Ints dropped = a.shape;
    dropped.erase(dropped.begin() + axis);
    const auto restacked = [&](Tensor whole) {
      Tensors layers;
      for (int64_t i = 0; i < a.shape[axis]; ++i)
        layers.push_back(whole.narrow(axis, i, 1).reshape(dropped));
      return stack(layers, axis);
    };
    ASSERT_HOLDS(restacked(leaf(a)), a) << "Give each piece the new axis, and cat along it.";
    ASSERT_GRADIENTS(restacked(x[0]), a) << "Reshape the Tensor, and not its data().";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
