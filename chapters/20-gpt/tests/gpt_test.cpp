#include <tests/gradients.hpp>
#include <tests/random_views.hpp>
#include <tests/small_gpts.hpp>

namespace gradus::test {
namespace {

TEST(GptForward, TheLogitsAreThoseOfPyTorch) {
  for (const DType dtype : {float64, float32}) {
    const Tensor logits = wavy_gpt(small_config, dtype)(small_batch());
    EXPECT_EQ(logits.dtype(), dtype);
    ASSERT_CLOSE(logits, from_transformers("logits", {2, 3, 7}), dtype == float64 ? 1e-10 : 1e-4)
        << "Add the positions, go through every block in turn, and apply the last layer norm.";
  }
}

TEST(GptForward, TheTableLearnsFromBothOfItsUses) {
  nn::GPT model = wavy_gpt();
  const Tensor logits = model(small_text()[slice(0, 16)].reshape({2, 8}));
  cross_entropy(logits.flatten(0, 1), small_text()[slice(1, 17)]).backward();
  EXPECT_CLOSE(model.table.weight.grad(), from_transformers("table's gradient", {7, 6}), 1e-10)
      << "Score against the table's weight itself, and not a detached copy of it.";
}

TEST(GptForward, EveryWeightHasTheRightGradient) {
  nn::GPT model = wavy_gpt({.vocab_size = 3, .context = 3, .layers = 1, .heads = 1, .width = 3});
  const nn::TransformerBlock& block = model.block(0);
  const auto logits = [&](const Tensors& weights) {
    model.table.weight = weights[0];
    model.positions.weight = weights[1];
    block.attention.out.weight = weights[2];
    model.norm.weight = weights[3];
    return model(tensor({{2, 0}, {1, 1}}));
  };
  // Rows that are far from level, since a layer norm bends sharply where they are.
  const Tensor table = leaf({{3, 0, -3}, {0, 4, -1}, {-2, 1, 4}});
  EXPECT_GRADIENTS(
      logits,
      {table, random_leaf({3, 3}, -0.1, 0.1), random_leaf({3, 3}, -0.1, 0.1), random_leaf({3})},
      1e-5);
}

TEST(GptForward, TheEmbeddingsGoThroughDropoutOnlyInTraining) {
  GPTConfig config = small_config;
  config.dropout = 0.5;
  nn::GPT model = wavy_gpt(config);
  const Array undropped = from_transformers("logits", {2, 3, 7});
  model.drop.eval();
  EXPECT_FALSE(close(model(small_batch()), undropped)) << "The blocks drop nothing.";
  model.eval();
  EXPECT_CLOSE(model(small_batch()), undropped);
  model.drop.train();
  EXPECT_FALSE(close(model(small_batch()), undropped)) << "Put the embeddings through `drop`.";
}

// Calls `check(model, tokens, random)` for a model of any size, and tokens [B, T] that it can read.
void for_random_gpts(const auto& check) {
  for_random_cases(
      [&](Generator& random) {
        manual_seed(random.next());
        const GPTConfig config{.vocab_size = random.integer(3, 10),
                               .context = 8,
                               .layers = random.integer(1, 4),
                               .heads = 2,
                               .width = 2 * random.integer(2, 5)};
        const Tensor tokens =
            randint(0, config.vocab_size, {random.integer(4, 9), random.integer(1, 4)}).T();
        SCOPED_TRACE(to_string(config) + '\n' + with_shape(tokens.data(), "tokens "));
        nn::GPT model = wavy_gpt(config);
        check(model, tokens, random);
      },
      10);
}

TEST(GptForward, ATokenChangesNoEarlierPositionAndNoOtherRow) {
  for_random_gpts([](nn::GPT& model, const Tensor& tokens, Generator& random) {
    const int64_t place = random.integer(0, tokens.size(1));
    const Array other = tokens.data().copy();
    other.set({0, place}, tokens.at({0, place}) == 0 ? 1 : 0);
    const Tensor changed = any(abs(model(other) - model(tokens)) > 1e-12, -1);
    EXPECT_SAME(changed[0], arange(tokens.size(1)) >= place)
        << "Token " << place
        << " of row 0 was changed. The blocks carry it to the later positions.";
    EXPECT_SAME(changed.sum(), changed[0].sum()) << "Each row is read by itself.";
  });
}

TEST(GptForward, TokensFedInPiecesThroughACacheGiveTheSameLogits) {
  for_random_gpts([](nn::GPT& model, const Tensor& tokens, Generator& random) {
    const Tensor whole = model(tokens);
    GPTCache cache;
    for (int64_t stop = 0; stop < tokens.size(1);) {
      stop = std::min(stop + random.integer(1, 4), tokens.size(1));
      const Tensor piece = tokens[{slice(), slice(remembered(cache), stop)}];
      const Tensor logits = model.next_logits(piece, &cache);
      for (const KVCache& entry : cache) {
        ASSERT_EQ(entry.length(), stop) << "Give each block its own entry of the cache.";
      }
      ASSERT_CLOSE(logits, whole[{slice(), stop - 1}], 1e-10)
          << "The new tokens' positions start after those that are remembered.";
      EXPECT_FALSE(logits.requires_grad());
    }
    EXPECT_CLOSE(model.next_logits(tokens), whole[{slice(), -1}], 1e-10);
  });
}

TEST(GptForward, ALastNormWithNoWeightLeavesOnlyItsBiasToScore) {
  for_random_gpts([](nn::GPT& model, const Tensor& tokens, Generator& /*random*/) {
    model.norm.weight.assign_(0);
    model.norm.bias.assign_(randn(model.norm.bias.shape(), float64));
    EXPECT_CLOSE(model.next_logits(tokens)[0], matmul(model.table.weight, model.norm.bias))
        << "Apply the last layer norm, and score against every row of the table.";
  });
}

TEST(Gpt, TheActivationAndEpsReachEveryLayer) {
  GPTConfig config = small_config;
  config.gelu = Gelu::tanh;
  config.eps = 0.01;
  EXPECT_CLOSE(wavy_gpt(config)(small_batch()), from_transformers("logits, tanh", {2, 3, 7}),
               1e-10);
}

TEST(Gpt, WeightsStartSmallAndThoseThatWriteToTheStreamSmaller) {
  manual_seed(seed());
  const nn::GPT model({.vocab_size = 40, .context = 40, .layers = 8, .heads = 2, .width = 32});
  for (const auto& [name, weight] : model.named_parameters()) {
    SCOPED_TRACE(name);
    if (weight.ndim() == 1) {
      EXPECT_SAME(weight, full(weight.shape(), name.ends_with("bias") ? 0 : 1));
      continue;
    }
    const bool writes = name.ends_with("out.weight") || name.ends_with("down.weight");
    EXPECT_NEAR(sqrt(mean(weight * weight)).item() / (writes ? 0.005 : 0.02), 1, 0.15);
  }
}

TEST(Gpt, ItRefusesTokensThatItCannotRead) {
  nn::GPT model(small_config);
  const auto reading = [&](const Tensor& tokens) { return [&, tokens] { return model(tokens); }; };
  EXPECT_TRUE(throws_with<ShapeError>("needs tokens [B, T]", reading(tensor({1, 2}))));
  EXPECT_TRUE(throws_with<ShapeError>("at least one", reading(zeros({2, 0}, int64))));
  EXPECT_TRUE(throws_with<ShapeError>("at least one", reading(zeros({0, 2}, int64))));
  EXPECT_TRUE(throws_with<DTypeError>("tokens are integers", reading(zeros({1, 2}))));
  EXPECT_TRUE(throws_with<ShapeError>("9 tokens do not fit", reading(zeros({1, 9}, int64))));
  EXPECT_TRUE(throws_with<IndexError>("7", reading(full({1, 1}, 7))));
  EXPECT_TRUE(throws_with<IndexError>("-1", reading(full({1, 1}, -1))));
}

TEST(Gpt, ItRefusesACacheThatIsFullOrAnotherModels) {
  nn::GPT model(small_config);
  GPTCache cache;
  const auto feed = [&] { return model.next_logits(zeros({1, 5}, int64), &cache); };
  feed();
  EXPECT_TRUE(throws_with<ShapeError>("10 tokens do not fit a context of 8", feed));
  EXPECT_EQ(remembered(cache), 5);
  cache = GPTCache(3);
  EXPECT_TRUE(throws_with<ValueError>("for 3 layers, not 2", feed));
}

TEST(GptConfig, ItCountsTheWeightsWithoutMakingThem) {
  const GPTConfig gpt2{
      .vocab_size = 50257, .context = 1024, .layers = 12, .heads = 12, .width = 768};
  EXPECT_EQ(gpt2.parameter_count(), 124'439'808);
  for (const nn::Bias bias : {nn::Bias::yes, nn::Bias::no}) {
    GPTConfig config = small_config;
    config.bias = bias;
    EXPECT_EQ(config.parameter_count(), nn::GPT(config).parameter_count());
  }
  EXPECT_THROW(GPTConfig{}.parameter_count(), ValueError);
  EXPECT_TRUE(throws_with<ValueError>("vocab_size", [] { return nn::GPT(GPTConfig{}); }));
}

TEST(GptConfig, ItComesBackFromItsLine) {
  const GPTConfig unusual{5, 1, 3, 2, 4, nn::Bias::no, Gelu::tanh, 0.1, 1e-6 / 3};
  const GPTConfig largest{1 << 24, 1 << 24, 1 << 10, 1 << 20, 1 << 20};
  for (const GPTConfig& config : {small_config, unusual, largest}) {
    EXPECT_EQ(parse_gpt_config(to_string(config)), config) << to_string(config);
  }
}

TEST(GptConfig, ALineThatMakesNoSenseNamesTheSetting) {
  const std::string good =
      "vocab_size=7 context=8 layers=2 heads=2 width=6 bias=true gelu=exact dropout=0 eps=1e-05";
  ASSERT_EQ(to_string(small_config), good);
  const std::vector<std::array<std::string, 3>> cases = {
      {"size=7", "size=16777217", "vocab_size must be from 1 to 16777216"},
      {"context=8", "context=0", "context must be from 1"},
      {"layers=2", "layers=1025", "layers must be from 1 to 1024"},
      {"heads=2", "heads=0", "heads must be from 1"},
      {"heads=2", "heads=4", "a width of 6 cannot be shared evenly by 4"},
      {"width=6", "width=-6", "width must be from 1"},
      {"width=6", "width=6.5", "width cannot be '6.5'"},
      {"width=6", "width=", "width cannot be ''"},
      {"width=6", "", "width is missing"},
      {"width=6", "width", "'width' is not a new setting"},
      {"width=6", "width=6 width=6", "is not a new setting"},
      {"width=6", "width=6 depth=1", "no setting 'depth'"},
      {"true", "maybe", "bias cannot be 'maybe'"},
      {"exact", "relu", "exact or tanh, not 'relu'"},
      {"dropout=0", "dropout=1", "dropout must be"},
      {"dropout=0", "dropout=-0.1", "dropout must be"},
      {"1e-05", "0", "eps must be above 0"},
  };
  for (const auto& edit : cases) {
    const std::string line = std::string(good).replace(good.find(edit[0]), edit[0].size(), edit[1]);
    EXPECT_TRUE(throws_with<ValueError>(edit[2], [&] { return parse_gpt_config(line); }));
  }
  EXPECT_THROW((GPTConfig{.vocab_size = 1, .eps = INFINITY}.validate()), ValueError);
}

}  // namespace
}  // namespace gradus::test
