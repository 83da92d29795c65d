#include <gradus/networks.hpp>
#include <gradus/next_token.hpp>
#include <tests/binary_files.hpp>
#include <tests/llama_in_pytorch.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

Tensor scripts_tokens() { return tensor({{3, 1, 4, 1, 5}, {2, 6, 5, 3, 0}}); }
Array from_the_script(const std::string& name) { return array(llama_in_pytorch.at(name)); }

// One head of two numbers, and every matrix is the identity.
nn::LlamaBlock bare_block() {
  return {{.heads = 1, .width = 2, .hidden = 2}, [](const std::string&, const Shape& shape) {
            return nn::plain_part(shape.size() == 1 ? ones(shape, float64) : eye(2, float64), 1e-5);
          }};
}

TEST(LlamaBlock, TheGateGoesThroughSiluAndUpDoesNot) {
  nn::LlamaBlock block = bare_block();
  block.up.numbers().assign_(10 * eye(2));
  EXPECT_CLOSE(block.think(tensor({1.0, 0.0}, float64)), {10 / (1 + std::exp(-1)), 0})
      << "Only the gate goes through silu.";
}

TEST(LlamaBlock, ValuesAreNotTurned) {
  EXPECT_CLOSE(bare_block().attend(tensor({{{3.0, 4.0}}}, float64), turns_at(1, 1, 2)), {{{3, 4}}})
      << "A lone position finds its own value. Turn the queries and the keys, but not the values.";
}

TEST(LlamaBlock, TheCacheHoldsTurnedKeys) {
  KVCache cache;
  const Scope scope = no_grad();
  bare_block().attend(tensor({{{1.0, 0.0}}}, float64), turns_at(1, 1, 2), &cache);
  ASSERT_EQ(cache.length(), 1) << "Append the keys and the values to the cache.";
  EXPECT_CLOSE(cache.keys().flatten(), {std::cos(1), std::sin(1)})
      << "Turn the keys before they go into the cache.";
}

TEST(LlamaBlock, OnlyDistancesMatterAndTheFutureDoesNot) {
  nn::LlamaBlock block(wavy_config, wavy_parts());
  const Tensor x = sin(arange(32).to(float64)).reshape({1, 4, 8});
  const Tensor whole = block.attend(x, turns_at(0, 4, 4));
  EXPECT_CLOSE(block.attend(x, turns_at(9, 4, 4)), whole)
      << "Moving every position should change nothing. Turn both the queries and the keys.";
  EXPECT_CLOSE(block.attend(x.narrow(1, 0, 2), turns_at(0, 2, 4)), whole.narrow(1, 0, 2))
      << "The attention must be causal.";
}

TEST(LlamaBlock, TheModelComputesWhatTransformersDoes) {
  EXPECT_CLOSE(nn::Llama(wavy_config, wavy_parts())(scripts_tokens()).flatten(),
               from_the_script("logits"), 1e-5);
}

TEST(LlamaBlock, AnyTextGivesTheSameInPiecesAsWhole) {
  nn::Llama model(wavy_config, wavy_parts());
  for_random_cases(
      [&](Generator& random) {
        const int64_t length = random.integer(2, 9), cut = random.integer(1, length);
        const Tensor tokens =
            generate({2, length}, int64, cpu, [&](int64_t) { return random.integer(0, 7); });
        GPTCache cache;
        model.next_logits(tokens.narrow(1, 0, cut), &cache);
        const Tensor whole = model(tokens)[{slice(), -1}];
        EXPECT_CLOSE(model.next_logits(tokens.narrow(1, cut, length - cut), &cache), whole, 1e-9)
            << "With a cache, attend to all of its keys and values.";
        EXPECT_EQ(cache[0].keys().shape(), (Shape{2, 2, length, 4}));
      },
      20);
}

TEST(LlamaBlock, AnyOnePositionIsWorkedOutByHand) {
  for_random_cases(
      [](Generator& random) {
        const double a = random.normal(), b = random.normal();
        nn::LlamaBlock block = bare_block();
        block.out.numbers().assign_(a * eye(2, float64));
        block.down.numbers().assign_(b * eye(2, float64));
        const Tensor x = tensor({{{a, b}}}, float64);
        EXPECT_CLOSE(block.attend(x, turns_at(random.integer(0, 9), 1, 2)), a * x, 1e-9);
        EXPECT_CLOSE(block.think(x), b * x * x * sigmoid(x), 1e-9);
      },
      20);
}

TEST(Llama, AnUntiedOneAndTheGradientAreThoseOfTransformers) {
  LlamaConfig config = wavy_config;
  config.tied = false;
  EXPECT_CLOSE(nn::Llama(config, wavy_parts())(scripts_tokens()).flatten(),
               from_the_script("logits, untied"), 1e-5);
  nn::Llama model(wavy_config, wavy_parts());
  next_token_loss(model, {scripts_tokens().narrow(1, 0, 4), scripts_tokens().narrow(1, 1, 4)})
      .backward();
  EXPECT_CLOSE(model.table.numbers().grad().flatten(), from_the_script("table's gradient"), 1e-5);
}

TEST(Llama, ReadsALongPromptInPieces) {
  nn::Llama model(wavy_config, wavy_parts());
  const Tensor tokens = remainder(arange(530) * arange(530), 7).unsqueeze(0);
  GPTCache cache;
  EXPECT_CLOSE(model.next_logits(tokens, &cache), model.next_logits(tokens), 1e-9);
  EXPECT_TRUE(throws_with<ShapeError>("1060 tokens do not fit",
                                      [&] { return model.next_logits(tokens, &cache); }));
  EXPECT_EQ(remembered(cache), 530);
}

TEST(Llama, StartsIgnorantAndCountsItsWeights) {
  nn::Llama model({.vocab_size = 65, .key_heads = 2, .tied = false});
  EXPECT_NEAR(text_loss(model, remainder(arange(65) * 7, 65)), std::log(65), 0.2);
  EXPECT_EQ(model.parameter_count(), model.sizes().weights);
  const LlamaConfig smollm2{
      .vocab_size = 49152, .layers = 30, .heads = 9, .key_heads = 3, .width = 576};
  EXPECT_EQ(smollm2.parameter_count(), 134'515'008);  // as `transformers` counts them
}

TEST(Llama, RefusesSettingsThatMakeNoSense) {
  const auto refuses = [](const std::string& cause, const LlamaConfig& config) {
    return throws_with<ValueError>(cause, [&] { return nn::Llama(config); });
  };
  EXPECT_TRUE(refuses("vocab_size", {}));
  EXPECT_TRUE(refuses("4 heads cannot share 3", {.vocab_size = 5, .key_heads = 3}));
  EXPECT_TRUE(refuses("in pairs", {.vocab_size = 5, .width = 12}));
  EXPECT_TRUE(refuses("base", {.vocab_size = 5, .base = 0}));
}

TEST(Llama, ComesBackFromACheckpoint) {
  const PairedModel model = small_chat_model(false);
  const TestFile file;
  save_checkpoint(file.path, *model.network, optim::SGD(model.network->parameters()), 0,
                  model.notes());
  const PairedModel again = open_model(file.path);
  EXPECT_EQ(llama_in(again).config(), llama_in(model).config());
  EXPECT_EQ(again.chat_template, model.chat_template);
  EXPECT_SAME(again.network->forward(scripts_tokens()), model.network->forward(scripts_tokens()));
}

}  // namespace
}  // namespace gradus::test
