#include <gradus/next_token.hpp>
#include <gradus/sampling.hpp>
#include <gradus/training.hpp>
#include <set>
#include <tests/random_views.hpp>
#include <tests/small_gpts.hpp>

namespace gradus::test {
namespace {

TEST(Windows, TheTargetsAreTheInputsOneTokenLater) {
  const Dataset windows = windows_at(tensor({3, 1, 4, 1, 5, 9, 2}), tensor({3, 0}), 3);
  EXPECT_SAME(windows.inputs, {{1, 5, 9}, {3, 1, 4}}) << "Row b begins at starts[b].";
  EXPECT_SAME(windows.targets, {{5, 9, 2}, {1, 4, 1}})
      << "A target is the token at the next place in the text.";
}

TEST(Windows, AnyViewOfAnyIntegersGivesInt64) {
  for_random_cases([](Generator& random) {
    const int64_t size = random.integer(2, 12), length = random.integer(1, size);
    const Array text = random_view(random, {size}).to(random.integer(0, 2) == 0 ? uint8 : int64);
    const int64_t start = random.integer(0, size - length);
    SCOPED_TRACE(with_shape(text, "text ") + ", from " + std::to_string(start));
    const Dataset windows = windows_at(text, full({1}, start, int32), length);
    EXPECT_SAME(windows.inputs[0], text.narrow(0, start, length));
    EXPECT_SAME(windows.targets[0], text.narrow(0, start + 1, length));
    EXPECT_EQ(windows.inputs.dtype(), int64);
    EXPECT_EQ(windows.targets.dtype(), int64);
  });
}

TEST(Windows, ARandomOneCanBeginAtEveryPlaceThatLeavesRoom) {
  manual_seed(seed());
  Dataset windows;
  ASSERT_NO_THROW(windows = random_windows(arange(7), 200, 3))
      << "The last target needs a place in the text too.";
  ASSERT_EQ(windows.inputs.shape(), (Shape{200, 3}));
  EXPECT_SAME(windows.targets, windows.inputs + 1);
  const std::vector<int64_t> starts = windows.inputs.T()[0].to_vector<int64_t>();
  EXPECT_EQ(std::set(starts.begin(), starts.end()), (std::set<int64_t>{0, 1, 2, 3}))
      << "The text's last token should be a target now and then.";
  manual_seed(seed());
  EXPECT_SAME(random_windows(arange(7), 200, 3).inputs, windows.inputs);
  EXPECT_SAME(random_windows(arange(2), 1, 1).targets, full({1, 1}, 1));
}

TEST(Windows, RandomOnesReachBothEndsOfAnyText) {
  for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const int64_t first = random.integer(0, 1000), length = random.integer(1, 6);
        const int64_t size = length + random.integer(1, 6), count = random.integer(150, 200);
        SCOPED_TRACE(testing::Message() << "windows of " << length << ", in the " << size
                                        << " tokens from " << first << " on");
        const Dataset windows = random_windows(arange(first, first + size), count, length);
        ASSERT_EQ(windows.inputs.shape(), (Shape{count, length}));
        EXPECT_SAME(windows.targets, windows.inputs + 1)
            << "A target is the next token of the text.";
        EXPECT_SAME(windows.inputs.min(), first)
            << "The first token should be an input now and then.";
        EXPECT_SAME(windows.targets.max(), first + size - 1)
            << "The last token should be a target now and then.";
      },
      20);
}

TEST(WindowErrors, EachNamesItsCause) {
  const auto cutting = [](const Tensor& text, const Tensor& starts, int64_t length) {
    return [=] { return windows_at(text, starts, length); };
  };
  const Tensor text = arange(5), first = zeros({1}, int64);
  EXPECT_TRUE(throws_with<ValueError>("it has 5 tokens, and a window needs 5 and one more",
                                      cutting(text, first, 5)));
  EXPECT_TRUE(throws_with<ValueError>("at least 1 token", cutting(text, first, 0)));
  EXPECT_TRUE(throws_with<ShapeError>("tokens [N]", cutting(text.unsqueeze(0), first, 2)));
  EXPECT_TRUE(throws_with<DTypeError>("are integers", cutting(zeros({5}), first, 2)));
  EXPECT_TRUE(throws_with<ShapeError>("starts [B]", cutting(text, first[0], 2)));
  EXPECT_TRUE(throws_with<IndexError>("windows_at: index 3", cutting(text, first + 3, 2)));
  EXPECT_TRUE(throws_with<IndexError>("windows_at: index -1", cutting(text, first - 1, 2)));
  EXPECT_TRUE(throws_with<ValueError>("1 window", [&] { return random_windows(text, 0, 2); }));
  EXPECT_TRUE(throws_with<ValueError>("too short", [&] { return random_windows(text, 1, 9); }));
}

TEST(TextLoss, ItIsThatOfPyTorchWithAShortLastWindow) {
  nn::GPT model = wavy_gpt();
  const auto expected = [](const std::string& name) { return gpt_in_pytorch.at(name)[0]; };
  const Dataset two = windows_at(small_text(), tensor({0, 8}), 8);
  EXPECT_NEAR(next_token_loss(model, two).item(), expected("loss of two windows"), 1e-10);
  EXPECT_NEAR(text_loss(model, small_text()[slice(0, 17)]), expected("loss of two windows"), 1e-10);
  EXPECT_NEAR(text_loss(model, small_text()), expected("loss in windows of 8"), 1e-10);
  EXPECT_NEAR(text_loss(model, small_text(), 8), expected("loss in windows of 8"), 1e-10);
  EXPECT_NEAR(text_loss(model, small_text(), 3), expected("loss in windows of 3"), 1e-10);
}

TEST(TextLoss, EveryTargetCountsOnceWhenTheWindowsTakeSeveralBatches) {
  // With so large a vocabulary, a batch is two windows.
  nn::GPT model =
      wavy_gpt({.vocab_size = 50'000, .context = 4, .layers = 1, .heads = 1, .width = 3});
  const Tensor text = small_text()[slice(0, 14)];
  const double whole = next_token_loss(model, windows_at(text, tensor({0, 4, 8}), 4)).item();
  const double last = text_loss(model, text[slice(12, 14)]);
  EXPECT_NEAR(text_loss(model, text), (12 * whole + last) / 13, 1e-10);
}

TEST(TextLoss, NothingIsDroppedAndTheModeIsPutBack) {
  GPTConfig config = small_config;
  config.dropout = 0.5;
  nn::GPT model = wavy_gpt(config);
  EXPECT_NEAR(text_loss(model, small_text()), gpt_in_pytorch.at("loss in windows of 8")[0], 1e-10);
  EXPECT_THROW(text_loss(model, tensor({0, 7})), Error);
  EXPECT_TRUE(model.is_training());
  model.eval();
  text_loss(model, small_text());
  EXPECT_FALSE(model.is_training());
}

TEST(TextLoss, EachErrorNamesItsCause) {
  nn::GPT model(small_config);
  const auto judging = [&](const Tensor& text, int64_t length) {
    return [&, text, length] { return text_loss(model, text, length); };
  };
  EXPECT_TRUE(throws_with<ValueError>("a window of 9", judging(small_text(), 9)));
  EXPECT_TRUE(throws_with<ValueError>("a window of -1", judging(small_text(), -1)));
  EXPECT_TRUE(throws_with<ValueError>("too short", judging(zeros({1}, int64), 0)));
  EXPECT_TRUE(throws_with<ShapeError>("the targets [3, 2]", [&] {
    return next_token_loss(model, {small_batch(), small_batch().T()});
  }));
}

TEST(TextLoss, AGptLearnsATextThatNeedsTwoTokensOfMemory) {
  manual_seed(seed());
  nn::GPT model({.vocab_size = 2, .context = 6, .layers = 1, .heads = 2, .width = 16});
  const Tensor text = generate({41}, int64, cpu, [](int64_t i) { return i / 2 % 2; });  // 0 0 1 1
  EXPECT_NEAR(text_loss(model, text), std::log(2), 0.1) << "At first, any token is as likely.";
  optim::AdamW optimizer(model.parameters(), {.lr = 0.005});
  for (int step = 0; step < 300; ++step) {
    optimizer.zero_grad();
    next_token_loss(model, windows_at(text, arange(4), 6)).backward();
    optim::clip_grad_norm_(model.parameters(), 1);
    optimizer.step();
  }
  EXPECT_EQ(generate(model, {0, 1}, {.max_tokens = 5, .sampling = {.temperature = 0}}),
            (std::vector<int64_t>{1, 0, 0, 1, 1}));
}

}  // namespace
}  // namespace gradus::test
