// The edges of what is accepted, and the sizes that a new model starts with.
#include <gradus/chat.hpp>
#include <gradus/reductions.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

TEST(LlamaLimits, EachMisfitOfGroupedKeysIsNamed) {
  const Shape q = {2, 4, 3, 6}, k = {2, 2, 5, 6};
  for (const std::vector<Shape>& shapes :
       std::vector<std::vector<Shape>>{{{2, 4, 3}, k, k},
                                       {q, {2, 2, 5}, {2, 2, 5}},
                                       {q, k, {2, 2, 5, 7}},
                                       {q, {1, 2, 5, 6}, {1, 2, 5, 6}},
                                       {q, {2, 0, 5, 6}, {2, 0, 5, 6}},
                                       {q, {2, 3, 4, 6}, {2, 3, 4, 6}}}) {
    EXPECT_TRUE(throws_with<ShapeError>("grouped_attention: needs", [&] {
      return grouped_attention(ones(shapes[0]), ones(shapes[1]), ones(shapes[2]));
    }));
  }
}

TEST(LlamaLimits, EachMisfitOfTurnsIsNamed) {
  EXPECT_EQ(turns_at(0, 0, 2, 0.5).cos.shape(), (Shape{0, 1}));
  for (const int64_t width : {0, 3}) EXPECT_THROW(turns_at(0, 1, width), ValueError);
  EXPECT_TRUE(throws_with<ValueError>("-1 positions", [] { return turns_at(0, -1, 2); }));
  EXPECT_THROW(turns_at(0, 1, 2, 0), ValueError);
  const Turns turns = turns_at(0, 3, 4);
  const auto refuses = [](const Shape& shape, const Turns& given) {
    return throws_with<ShapeError>("rotary: an input", [&] { return rotary(ones(shape), given); });
  };
  for (const Shape& shape : {Shape{4}, Shape{3, 5}, Shape{2, 4}})
    EXPECT_TRUE(refuses(shape, turns));
  EXPECT_TRUE(refuses({3, 4}, {turns.cos, turns.sin[0]}));
  EXPECT_TRUE(throws_with<ShapeError>("rms_norm", [] { return rms_norm(ones({}), ones({1})); }));
}

TEST(LlamaLimits, TheBaseAndEpsAreFiniteAndAbove0) {
  for (const double bad : {0.0, HUGE_VAL}) {
    EXPECT_THROW((LlamaConfig{.vocab_size = 5, .base = bad}.validate()), ValueError);
    EXPECT_THROW((LlamaConfig{.vocab_size = 5, .eps = bad}.validate()), ValueError);
  }
  EXPECT_THROW((LlamaConfig{.vocab_size = 5, .heads = 0}.validate()), ValueError);
  EXPECT_THROW(parse_llama_config("gpt a=1"), ValueError);
  EXPECT_EQ((LlamaConfig{.width = 12}.hidden), 32);
  EXPECT_EQ((LlamaConfig{.width = 13}.hidden), 64);
}

TEST(LlamaLimits, WhatWritesToTheStreamStartsSmaller) {
  const nn::Llama model({.vocab_size = 5, .layers = 2, .width = 64});
  const nn::LlamaBlock& block = *model.blocks[1];
  const auto size = [](const nn::Part& part) { return sqrt(pow(part.numbers(), 2).mean()).item(); };
  EXPECT_NEAR(size(block.up), 0.02, 0.002);
  EXPECT_NEAR(size(block.out), 0.01, 0.001);
  EXPECT_NEAR(size(block.down), 0.01, 0.001);
  EXPECT_EQ(size(block.norm1), 1);
  EXPECT_EQ(block.up.describe(), "Projection(64, 192)");
  EXPECT_EQ(block.norm1.describe(), "RMSNorm(64)");
}

TEST(LlamaLimits, ATemplateMayOpenWithASystemLine) {
  PairedModel model = small_chat_model();
  const auto with = [&](const std::string& line) {
    model.chat_template = plain_chatml + "\n";
    model.chat_template.insert(
        model.chat_template.find("{{"),
        "{% if loop.first and messages[0]['role'] != 'system' %}{{ '<|im_start|>system\\n" + line +
            "<|im_end|>\\n' }}{% endif %}");
    return chat_format_of(model);
  };
  EXPECT_EQ(with("Be kind").system, "Be kind");
  EXPECT_THROW(with("' + date + '"), ValueError);
  model.chat_template = plain_chatml;
  model.tokenizer = std::make_shared<CharTokenizer>("ab");
  EXPECT_TRUE(throws_with<ValueError>("no markers", [&] { return chat_format_of(model); }));
}

// It always writes one token.
struct Parrot : nn::LanguageModel {
  explicit Parrot(int64_t word) : token(word) {}
  Tensor next_logits(const Tensor& /*tokens*/, GPTCache* /*cache*/) override {
    return one_hot(full({1}, token), 264, float32) * 100;
  }
  ModelSizes sizes() const override { return {.vocab_size = 264, .context = 100}; }
  int64_t token;
};

Chat parrot_of(int64_t token, const ChatOptions& options = {}) {
  return Chat({std::make_shared<Parrot>(token), chat_tokenizer(), {'!'}, plain_chatml}, options);
}

TEST(LlamaLimits, AChatsContextAndAnswersHaveTheirBounds) {
  for (const int64_t context : {-1, 101}) EXPECT_THROW(parrot_of('a', {.context = context}), Error);
  EXPECT_EQ(parrot_of('a', {.context = 1}).tokens().size(), 0);
  EXPECT_EQ(parrot_of('a').reply("q", {.max_tokens = 0}), "");
  EXPECT_THROW(parrot_of('a').reply("q", {.max_tokens = -1}), ValueError);
  EXPECT_THROW(parrot_of('a', {.system = "S", .context = 30}).reply("q"), ValueError);
  EXPECT_EQ(parrot_of('a', {.context = 22}).reply("q"), "aaa") << "The question has 20 tokens.";
}

TEST(LlamaLimits, AnyEndTokenEndsAnAnswerAndPaddingSpellsNothing) {
  EXPECT_EQ(parrot_of('!').reply("q"), "");
  EXPECT_EQ(parrot_of('a').reply("q", {.end_token = 'a'}), "");
  EXPECT_EQ(parrot_of(259).reply("q", {.max_tokens = 2}), "");
  EXPECT_EQ(parrot_of(0xC3).reply("q", {.max_tokens = 1}), "\uFFFD");
}

TEST(LlamaLimits, AChatForgetsDownToHalfItsContextAndDrawsOnlyWhenItSamples) {
  Chat chat = parrot_of('!', {.context = 88});  // an exchange has 22 tokens
  const std::uint64_t before = random_state();
  for (int i = 0; i < 4; ++i) chat.reply("q", {.sampling = {.temperature = 0}});
  EXPECT_EQ(random_state(), before);
  EXPECT_EQ(chat.forgotten(), 0);
  chat.reply("qqq");
  EXPECT_NE(random_state(), before);
  EXPECT_EQ(chat.forgotten(), 3);
}

}  // namespace
}  // namespace gradus::test
