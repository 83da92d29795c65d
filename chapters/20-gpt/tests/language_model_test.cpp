#include <gradus/next_token.hpp>
#include <gradus/sampling.hpp>
#include <tests/expect.hpp>

namespace gradus::test {
namespace {

// No GPT, and with no use for a cache. Of five tokens, it gives the one after the last a chance of
// 4/8, and each of the others 1/8.
struct Counter : nn::LanguageModel {
  Tensor forward(const Tensor& tokens) override {
    return one_hot(remainder(tokens + 1, 5), 5, float64) * std::log(4.0);
  }
  Tensor next_logits(const Tensor& tokens, GPTCache* /*cache*/) override {
    return forward(tokens)[{slice(), -1}];
  }
  ModelSizes sizes() const override { return {.vocab_size = 5, .context = 4}; }
};

TEST(AnyLanguageModel, CanWrite) {
  Counter model;
  EXPECT_EQ(generate(model, {2}, {.max_tokens = 7, .sampling = {.temperature = 0}}),
            (std::vector<int64_t>{3, 4, 0, 1, 2, 3, 4}));
}

TEST(AnyLanguageModel, CanBeJudgedOnAText) {
  Counter model;
  EXPECT_NEAR(text_loss(model, remainder(arange(11), 5)), std::log(2.0), 1e-12);
  EXPECT_NEAR(text_loss(model, zeros({11}, int64)), std::log(8.0), 1e-12);
}

}  // namespace
}  // namespace gradus::test
