#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Block, HasAttentionAndTwoLinearLayers) {
  Random random;
  mine::Block block(2, 1, random.engine);
  EXPECT_EQ(parameter_shapes(block),
            "[2, 2] [2] [2, 2] [2] [2, 2] [2] [2, 2] [2] [2, 8] [8] [8, 2] [2]")
      << "The attention's, then the layer up to four times the width, then the one back down.";
}

TEST(Block, OfZeroWeightsChangesNothing) {
  Random random;
  mine::Block block(4, 2, random.engine);
  for (Tensor& weight : Tensors(block.parameters())) {
    assign(weight, array(tabulate(grid_of(weight).shape, [](const Ints&) { return 0.0; })));
  }
  const Grid x = random.grid({2, 3, 4});
  EXPECT_HOLDS(block(leaf(x)), x)
      << "Each half adds to what came in, and leaves that unnormalised.";
}

TEST(Block, AddsEachHalfToTheSumSoFar) {
  Random random;
  mine::Block block(4, 2, random.engine);
  set_ripples(block);
  EXPECT_HOLDS(block(leaf(ripples({1, 3, 4}, 9))), {1, 3, 4},
               {-1.4420548, -0.1346734, 1.4767587, -0.2458711, -1.4779417, -0.1624799, 1.5198110,
                -0.2291587, -0.9915923, 0.1542804, 0.9518360, -0.3995580})
      << "Each half reads the layer_norm of the sum so far, and is added to that sum. The second "
         "has a relu in its middle.";
}

}  // namespace
}  // namespace stage
