#include <gradus/networks.hpp>
#include <gradus/print.hpp>
#include <tests/random_views.hpp>
#include <thread>

namespace gradus::nn {
namespace {

using Paths = std::vector<std::string>;

// A module that a test can put together from outside.
struct Bag : Module {
  using Module::register_buffer;
  using Module::register_module;
  using Module::register_parameter;
};

template <class Pairs>
Paths paths_of(const Pairs& pairs) {
  Paths paths;
  for (const auto& pair : pairs) paths.push_back(pair.first);
  return paths;
}

TEST(Parameters, AModulesOwnComeFirstInTheOrderOfRegistration) {
  Bag bag;
  bag.register_module("layer", Linear(2, 3));
  const Tensor& z = bag.register_parameter("z", ones({2}));
  bag.register_parameter("a", ones({4}));
  ASSERT_EQ(paths_of(bag.named_parameters()), (Paths{"z", "a", "layer.weight", "layer.bias"}));
  EXPECT_TRUE(is_same(bag.parameters()[0], z)) << "Hand out the weight itself, not a copy.";
  EXPECT_EQ(bag.parameter_count(), 15);
}

TEST(Parameters, APathNamesEveryModuleOnTheWay) {
  test::for_random_cases([](Generator& random) {
    Bag top;
    Bag* inner = &top;
    std::string path;
    for (int64_t depth = random.integer(0, 5); depth > 0; --depth) {
      const std::string name = std::to_string(random.integer(0, 100));
      inner = &inner->register_module(name, Bag());
      path += name + ".";
    }
    inner->register_parameter("w", ones({1}));
    EXPECT_EQ(paths_of(top.named_parameters()), Paths{path + "w"})
        << "Pass the prefix on, with the child's name added.";
  });
}

TEST(Parameters, AMissingBiasIsLeftOut) {
  EXPECT_EQ(paths_of(Linear(2, 3, no_bias).named_parameters()), Paths{"weight"})
      << "Skip undefined tensors.";
}

TEST(Parameters, ABufferIsSavedButNotTrained) {
  Bag bag;
  EXPECT_FALSE(bag.register_buffer("count", zeros({}, int64)).requires_grad());
  EXPECT_EQ(paths_of(bag.named_parameters()), Paths{}) << "Look at is_parameter.";
  EXPECT_EQ(paths_of(bag.state_dict()), Paths{"count"}) << "entries() lists buffers too.";
}

TEST(Parameters, ATiedWeightCountsOnce) {
  Bag bag;
  const Embedding& table = bag.register_module("table", Embedding(5, 2));
  Linear& head = bag.register_module("head", Linear(2, 5));
  head.weight = table.weight;
  EXPECT_EQ(paths_of(bag.named_parameters()), (Paths{"table.weight", "head.bias"}))
      << "head.weight is table.weight, and would be updated twice.";
  EXPECT_EQ(paths_of(bag.state_dict()), (Paths{"head.bias", "head.weight", "table.weight"}))
      << "entries() keeps both names.";
}

TEST(Parameters, EqualWeightsAreNotTied) {
  EXPECT_EQ(Sequential(LayerNorm(3), LayerNorm(3)).parameters().size(), 4U)
      << "These only hold equal numbers. Ask is_same.";
}

TEST(Parameters, OnlyWeightsAreListedAndEachOnlyOnce) {
  test::for_random_cases(
      [](Generator& random) {
        Bag bag;
        const Tensor& first = bag.register_parameter("first", ones({1}));
        Paths expected = {"first"};
        for (int64_t i = random.integer(1, 9); i > 0; --i) {
          const std::string number = std::to_string(100 * i + random.integer(0, 100));
          bag.register_buffer("buffer" + number, ones({1}));
          const bool tied = random.integer(0, 2) == 0;
          Tensor& weight = bag.register_parameter((tied ? "tied" : "own") + number, ones({1}));
          if (tied) weight = first;
          if (!tied) expected.push_back("own" + number);
        }
        EXPECT_EQ(paths_of(bag.named_parameters()), expected)
            << "Look at is_parameter, and ask is_same whether a weight is listed already.";
      },
      50);
}

TEST(Modules, AWeightIsATrainableCopyEvenUnderNoGrad) {
  const Scope scope = no_grad();
  const Array start = ones({8});
  Bag bag;
  const Tensor& weight = bag.register_parameter("w", start);
  EXPECT_TRUE(weight.requires_grad());
  EXPECT_FALSE(shares_storage(weight, start));
}

TEST(Modules, ReferencesSurviveGrowthAndMoves) {
  Bag bag;
  const Tensor& first = bag.register_parameter("first", ones({1}));
  for (int i = 0; i < 100; ++i) bag.register_parameter(std::to_string(i), ones({1}));
  const Sequential outer(std::move(bag));
  EXPECT_TRUE(is_same(outer.parameters()[0], first));
  static_assert(!std::is_copy_constructible_v<Linear>);
}

TEST(Modules, RefuseNamesThatWouldMakePathsAmbiguous) {
  Bag bag;
  bag.register_parameter("w", ones({1}));
  bag.register_module("m", ReLU());
  EXPECT_TRUE(throws_with<ValueError>("called 'w'", [&] { bag.register_module("w", ReLU()); }));
  EXPECT_TRUE(throws_with<ValueError>("called 'm'", [&] { bag.register_buffer("m", ones({1})); }));
  EXPECT_TRUE(throws_with<ValueError>("a dot", [&] { bag.register_module("a.b", ReLU()); }));
  EXPECT_THROW(bag.register_parameter("", ones({1})), ValueError);
  EXPECT_TRUE(throws_with<Error>("Bag has no forward", [&] { return bag(ones({1})); }));
}

TEST(Modules, ZeroGradAndTheModeReachEveryDepth) {
  Sequential model(Tanh(), Sequential(Linear(2, 2), Dropout()));
  const Module& deepest = dynamic_cast<Sequential&>(model[1])[1];
  EXPECT_TRUE(deepest.is_training());
  model.eval();
  EXPECT_FALSE(deepest.is_training());
  model(ones({2})).sum().backward();
  EXPECT_SAME(model.parameters()[1].grad(), {1, 1});
  model.zero_grad();
  for (const Tensor& weight : model.parameters()) EXPECT_FALSE(weight.grad().defined());
  model.train();
  EXPECT_TRUE(deepest.is_training());
}

TEST(Modules, AChildsOwnTrainIsCalled) {
  struct Frozen : Dropout {
    void train() override { eval(); }
  };
  Sequential model(Frozen{}, Dropout());
  model.train();
  EXPECT_FALSE(model[0].is_training());
  EXPECT_TRUE(model[1].is_training());
}

TEST(Modules, EvalModeHoldsForOneThreadAndChangesNoModule) {
  const Dropout layer;
  {
    const Scope scope = eval_mode();
    EXPECT_FALSE(layer.is_training());
    std::thread([&] { EXPECT_TRUE(layer.is_training()); }).join();
  }
  EXPECT_TRUE(layer.is_training());
}

TEST(Modules, ATiedWeightIsNotLoadedFromTwoValues) {
  Sequential model;
  Linear &a = model.append(Linear(1, 1, no_bias)), &b = model.append(Linear(1, 1, no_bias));
  b.weight = a.weight;
  const auto loading = [&](double first, double second) {
    return [&, first, second] {
      model.load_state_dict(
          {{"0.weight", full({1, 1}, first)}, {"1.weight", full({1, 1}, second)}});
    };
  };
  EXPECT_NO_THROW(loading(NAN, NAN)());
  EXPECT_NO_THROW(loading(3, 3)());
  EXPECT_TRUE(throws_with<ValueError>("ties '1.weight' to '0.weight'", loading(1, 2)));
  EXPECT_SAME(a.weight, {{3}});
}

TEST(Modules, PrintAsATable) {
  const Sequential model(Embedding(5, 2), Sequential(LayerNorm(2), Dropout(0.1)), Tanh(),
                         Linear(2, 50, no_bias));
  EXPECT_EQ(fmt::format("{}", model),
            "name   module                  weights\n"
            "(all)  Sequential                  114\n"
            "  0    Embedding(5, 2)              10\n"
            "  1    Sequential                    4\n"
            "    0  LayerNorm(2)                  4\n"
            "    1  Dropout(0.1)                  0\n"
            "  2    Tanh                          0\n"
            "  3    Linear(2, 50, no_bias)      100");
}

TEST(StateDicts, ShareTheirNumbersAndLoadByCopying) {
  const Linear from(3, 2), to(3, 2);
  const StateDict state = from.state_dict();
  EXPECT_TRUE(shares_storage(state.at("weight"), from.weight));
  EXPECT_FALSE(state.at("weight").requires_grad());
  to.load_state_dict(state);
  EXPECT_SAME(to.weight, from.weight);
  EXPECT_FALSE(shares_storage(to.weight, from.weight));
}

TEST(StateDicts, MayHoldViewsOtherDtypesAndTheModulesOwnNumbers) {
  const Linear layer(2, 2, no_bias);
  layer.load_state_dict({{"weight", tensor({{1, 2}, {3, 4}}, float64).T()}});
  EXPECT_SAME(layer.weight, {{1, 3}, {2, 4}});
  EXPECT_EQ(layer.weight.dtype(), float32);
  const LayerNorm norm(2);
  norm.load_state_dict({{"weight", norm.bias}, {"bias", norm.weight}});
  EXPECT_SAME(norm.weight, {0, 0});
  EXPECT_SAME(norm.bias, {1, 1});
}

TEST(BlankWeights, LayersDrawNothingAndTakeNoMemory) {
  const uint64_t state = random_state();
  const Scope scope = blank_weights();
  const Linear layer(1'000'000, 2'000'000);
  const Embedding table(3, 2);
  EXPECT_EQ(random_state(), state);
  EXPECT_EQ(layer.weight.shape(), (Shape{2'000'000, 1'000'000}));
  EXPECT_EQ(layer.weight.strides(), (Strides{0, 0}));
  EXPECT_EQ(layer.bias.strides(), Strides{0});
  EXPECT_SAME(table.weight, zeros({3, 2}));
  EXPECT_THROW(table.weight.assign_(1), Error) << "A blank weight is replaced, not overwritten.";
}

TEST(BlankWeights, ALoaderReplacesThemAndLaterLayersAreAsEver) {
  Linear layer = [] {
    const Scope scope = blank_weights();
    EXPECT_TRUE(are_weights_blank());
    return Linear(2, 1, no_bias);
  }();
  layer.weight = tensor({{3.0, 4.0}}, requires_grad);
  EXPECT_TRUE(is_same(layer.parameters()[0], layer.weight));
  EXPECT_SAME(layer(ones({2})), full({1}, 7));
  EXPECT_FALSE(are_weights_blank());
  EXPECT_GT(abs(Linear(20, 1).weight).sum().item(), 0);
}

TEST(StateDicts, OneThatDoesNotFitChangesNothing) {
  const LayerNorm norm(2);
  const Tensor fives = full({2}, 5.0);
  const auto loading = [&](const StateDict& state) {
    return [&norm, state] { norm.load_state_dict(state); };
  };
  EXPECT_TRUE(throws_with<ValueError>("'weight' is missing", loading({{"bias", fives}})));
  EXPECT_TRUE(throws_with<ShapeError>("'weight' has shape [1]",
                                      loading({{"bias", fives}, {"weight", ones({1})}})));
  EXPECT_TRUE(throws_with<ValueError>("has no 'x'",
                                      loading({{"bias", fives}, {"weight", fives}, {"x", fives}})));
  EXPECT_SAME(norm.bias, {0, 0});
}

}  // namespace
}  // namespace gradus::nn
