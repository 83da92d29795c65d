#include <future>
#include <gradus/sampling.hpp>
#include <tests/random_views.hpp>
#include <tests/small_gpts.hpp>
#include <thread>

namespace gradus::test {
namespace {

using Written = std::vector<int64_t>;

GenerateOptions greedily(int64_t count) {
  return {.max_tokens = count, .sampling = {.temperature = 0}};
}

TEST(Generating, ItReturnsOnlyTheNewTokens) {
  nn::GPT model = position_teller(8);
  EXPECT_EQ(generate(model, {9, 9, 9}, greedily(4)), (Written{2, 3, 4, 5}))
      << "This model says the position of the last token that it has read. Does it read each once?";
  EXPECT_EQ(generate(model, {9}, greedily(0)), Written{});
}

TEST(Generating, AWindowThatOutgrowsTheContextIsCutToThreeQuarters) {
  nn::GPT model = position_teller(8);
  Written written;
  ASSERT_NO_THROW(written = generate(model, {0, 0, 0, 0, 0, 0}, greedily(8)))
      << "When the window is cut, its tokens have new positions: the cache must start afresh.";
  EXPECT_EQ(written, (Written{5, 6, 7, 5, 6, 7, 5, 6}))
      << "This model says the position of its last token. Eight tokens fit, and nine become six.";
  nn::GPT forgetful = position_teller(1);
  EXPECT_EQ(generate(forgetful, {4, 5}, greedily(3)), (Written{0, 0, 0}));
}

TEST(Generating, TheLikeliestTokensAreThoseOfPyTorchWithOrWithoutTheCache) {
  nn::GPT model = wavy_gpt();
  GenerateOptions options = greedily(20);
  for (const bool use_cache : {true, false}) {
    options.use_cache = use_cache;
    EXPECT_SAME(array(generate(model, {3, 1, 4}, options)), from_transformers("after 3 tokens"));
    EXPECT_SAME(array(generate(model, small_text().to_vector<int64_t>(), options)),
                from_transformers("after 20 tokens"))
        << "Of a long prompt, read the last `context` tokens.";
  }
}

TEST(Generating, WithTheCacheNoTokenIsReadTwice) {
  const auto write = [](bool use_cache) {
    nn::GPT model = position_teller(8);
    const auto spoil_first_position = [&](int64_t) {
      model.positions.weight.detach()[0].assign_(NAN);
      return true;
    };
    return generate(model, {0}, {.max_tokens = 3, .use_cache = use_cache}, spoil_first_position);
  };
  EXPECT_NO_THROW(write(true)) << "Give the model only the tokens that the cache has not seen.";
  EXPECT_THROW(write(false), ValueError) << "A cache was used, though use_cache is false.";
}

TEST(Generating, TheEndTokenStopsItAndIsLeftOut) {
  nn::GPT model = position_teller(8);
  GenerateOptions options = greedily(7);
  options.end_token = 3;
  Written heard;
  const auto listen = [&](int64_t token) {
    heard.push_back(token);
    return true;
  };
  EXPECT_EQ(generate(model, {3, 3}, options, listen), (Written{1, 2}))
      << "The end token is not a part of the text.";
  EXPECT_EQ(heard, (Written{1, 2}));
}

TEST(Generating, TheListenerCanStopIt) {
  nn::GPT model = position_teller(8);
  const auto listen = [&](int64_t token) {
    EXPECT_FALSE(model.is_training());
    return token < 2;
  };
  EXPECT_EQ(generate(model, {0}, greedily(7), listen), (Written{0, 1, 2}))
      << "The token at which the listener says stop is still a part of the text.";
  EXPECT_TRUE(model.is_training());
}

Written random_prompt(Generator& random, int64_t length) {
  Written prompt(length);
  for (int64_t& token : prompt) token = random.integer(0, 10);
  return prompt;
}

TEST(Generating, AnyPromptIsContinuedUpToTheEndToken) {
  nn::GPT model = position_teller(10);
  for_random_cases(
      [&](Generator& random) {
        const int64_t length = random.integer(1, 6), end = random.integer(length, 10);
        GenerateOptions options = greedily(random.integer(1, 8));
        options.end_token = end;
        SCOPED_TRACE(testing::Message() << "a prompt of " << length << ", max_tokens "
                                        << options.max_tokens << ", end token " << end);
        EXPECT_EQ(
            generate(model, random_prompt(random, length), options),
            arange(length - 1, std::min(length - 1 + options.max_tokens, end)).to_vector<int64_t>())
            << "This model says the position of its last token. The end token is not a part of the "
               "text.";
      },
      15);
}

TEST(Generating, AnyContextIsCutToThreeQuartersWheneverItIsFull) {
  for_random_cases(
      [](Generator& random) {
        const int64_t context = random.integer(2, 11), length = context + random.integer(0, 5);
        SCOPED_TRACE(testing::Message()
                     << "a prompt of " << length << " and a context of " << context);
        nn::GPT model = position_teller(context);
        const Written round = arange(context * 3 / 4 - 1, context).to_vector<int64_t>();
        Written expected = {context - 1};
        for (int i = 0; i < 2; ++i) expected.insert(expected.end(), round.begin(), round.end());
        EXPECT_EQ(generate(model, random_prompt(random, length), greedily(std::ssize(expected))),
                  expected)
            << "This model says the position of its last token. After a cut, the cache must start "
               "afresh.";
      },
      10);
}

TEST(Generating, EachTokenTakesOneDrawFromTheSeedsGenerator) {
  nn::GPT model = position_teller(8);
  model.table.weight.assign_(0);  // each of the ten tokens now has a tenth of the ruler
  for_random_cases(
      [&](Generator& random) {
        const GenerateOptions options{.max_tokens = random.integer(3, 8), .seed = random.next()};
        Generator generator(options.seed);
        Written expected(options.max_tokens);
        for (int64_t& token : expected) token = static_cast<int64_t>(10 * generator.uniform());
        const uint64_t state = random_state();
        EXPECT_EQ(generate(model, {0}, options), expected)
            << "Draw a fresh number for each token, from the one generator.";
        EXPECT_EQ(random_state(), state) << "Leave the global generator alone.";
      },
      10);
}

TEST(GenerateSeeds, WithNoneEachTextIsDrawnFromTheGlobalStream) {
  nn::GPT model = position_teller(8);
  model.table.weight.assign_(0);
  const GenerateOptions options{.max_tokens = 30};
  manual_seed(seed());
  const Written first = generate(model, {0}, options);
  EXPECT_NE(generate(model, {0}, options), first);
  manual_seed(seed());
  generate(model, {0}, greedily(3));  // which draws nothing
  EXPECT_EQ(generate(model, {0}, options), first);
}

TEST(GenerateModes, AnotherThreadThatFinishesDoesNotBringDropoutBack) {
  GPTConfig config = small_config;
  config.dropout = 0.5;
  nn::GPT model = wavy_gpt(config);
  model.block(0).eval();
  std::promise<void> other_began, we_began;
  const std::future<void> other_is_in = other_began.get_future(), we_are_in = we_began.get_future();
  std::thread other([&] {
    generate(model, {0}, greedily(1), [&](int64_t) {
      other_began.set_value();
      we_are_in.wait();
      return true;
    });
  });
  other_is_in.wait();
  const Written written = generate(model, {3, 1, 4}, greedily(20), [&](int64_t) {
    if (!other.joinable()) return true;
    we_began.set_value();
    other.join();
    return true;
  });
  EXPECT_SAME(array(written), from_transformers("after 3 tokens"));
  EXPECT_TRUE(model.is_training());
  EXPECT_FALSE(model.block(0).is_training()) << "Each part keeps the mode that it had.";
}

TEST(GenerateErrors, EachNamesItsCause) {
  nn::GPT model(small_config);
  const auto asking = [&](const Written& prompt, const GenerateOptions& options = {}) {
    return [&, prompt, options] { return generate(model, prompt, options); };
  };
  EXPECT_TRUE(throws_with<ValueError>("prompt is empty", asking({})));
  EXPECT_TRUE(
      throws_with<IndexError>("token 7, but the model's tokens are 0 to 6", asking({1, 7})));
  EXPECT_TRUE(throws_with<IndexError>("has the token -1", asking({-1})));
  EXPECT_TRUE(throws_with<IndexError>("end token is 7", asking({1}, {.end_token = 7})));
  EXPECT_TRUE(throws_with<ValueError>("max_tokens", asking({1}, {.max_tokens = -1})));
  EXPECT_TRUE(throws_with<ValueError>("top_p", asking({1}, {0, {.top_p = 2}})));
}

}  // namespace
}  // namespace gradus::test
