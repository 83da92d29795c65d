#include <practice/side_road.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

TEST(SideRoad, ListsBothOfItsLayers) {
  const StateDict state = practice::side_road(3)->state_dict();
  for (const char* name : {"up.weight", "up.bias", "down.weight", "down.bias"}) {
    EXPECT_TRUE(state.contains(name))
        << name << " is missing. Is its layer registered, under that name?";
  }
}

TEST(SideRoad, ItsGainIsTrained) {
  const NamedTensors weights = practice::side_road(3)->named_parameters();
  EXPECT_TRUE(std::any_of(weights.begin(), weights.end(), [](const auto& w) {
    return w.first == "gain";
  })) << "Only register_parameter puts a tensor among the weights.";
}

TEST(SideRoad, DropsWhileTrainingAndOnlyThen) {
  manual_seed(test::seed());
  const auto block = practice::side_road(8);
  const Tensor x = randn({5, 8});
  EXPECT_FALSE(allclose((*block)(x), (*block)(x))) << "While training, it must still drop.";
  block->eval();
  EXPECT_TRUE(allclose((*block)(x), (*block)(x)))
      << "eval() reaches only the modules that are registered.";
}

TEST(SideRoad, ItsStateDictIsAllThatItKnows) {
  const auto first = practice::side_road(4), second = practice::side_road(4);
  second->load_state_dict(first->state_dict());
  first->eval();
  second->eval();
  const Tensor x = randn({2, 4});
  EXPECT_SAME((*second)(x), (*first)(x)) << "Something was not saved, or is still random.";
}

// Calls `check(block, x)` for a block of any width, and a batch that fits it.
void for_random_side_roads(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        manual_seed(random.next());
        const Tensor x = randn({random.integer(5, 9), random.integer(6, 13)});
        SCOPED_TRACE("x has shape " + to_string(x.shape()));
        check(*practice::side_road(x.size(1)), x);
      },
      20);
}

TEST(SideRoad, AGainOfZeroClosesIt) {
  for_random_side_roads([](nn::Module& block, const Tensor& x) {
    const NamedTensors weights = block.named_parameters();
    for (const auto& [name, weight] : weights) {
      if (name == "gain") weight.assign_(0);
    }
    EXPECT_SAME(block(x), x) << "Is the gain among the weights, under that name?";
  });
}

TEST(SideRoad, WithNoWeightOnTheWayDownItAddsOnlyTheBias) {
  for_random_side_roads([](nn::Module& block, const Tensor& x) {
    const StateDict state = block.state_dict();
    ASSERT_TRUE(state.contains("down.weight")) << "Is `down` registered, under that name?";
    state.at("down.weight").assign_(0);
    EXPECT_CLOSE(block(x), x + state.at("down.bias"));
  });
}

TEST(SideRoad, EvalReachesItsDropoutAtAnyWidth) {
  for_random_side_roads([](nn::Module& block, const Tensor& x) {
    EXPECT_FALSE(allclose(block(x), block(x))) << "While training, it must still drop.";
    block.eval();
    EXPECT_SAME(block(x), block(x)) << "eval() reaches only the modules that are registered.";
  });
}

}  // namespace
}  // namespace gradus
