#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Leaf, HoldsItsArray) {
  Tensor x = leaf({2, 1}, {3, 4});
  EXPECT_HOLDS(x.data(), {2, 1}, {3, 4});
  EXPECT_HOLDS(Tensor(awkward(counting({2, 3}))).data(), counting({2, 3}));
}

TEST(Leaf, ItsGradientIsZerosAtFirst) {
  EXPECT_HOLDS(leaf({2, 1}, {3, 4}).grad(), {2, 1}, {0, 0}) << "A gradient has its tensor's shape.";
  EXPECT_HOLDS(leaf(Ints(), {3}).grad(), Ints(), {0});
}

TEST(Leaf, OfAnyArrayHoldsItAndAGradientOfZeros) {
  for_random_cases([](Random& random) {
    const Grid grid = random.grid(random.shape(0, 1));
    Tensor x = leaf(grid);
    ASSERT_HOLDS(x.data(), grid);
    ASSERT_HOLDS(x.grad(), grid.shape, Doubles(grid.values.size(), 0.0))
        << "A gradient has its tensor's shape.";
  });
}

}  // namespace
}  // namespace stage
