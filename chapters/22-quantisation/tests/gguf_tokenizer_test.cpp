// In GGUF, a token of type 1 is normal, 3 is for control, 4 is the user's, and 5 is unused.
#include <tests/odd_llamas.hpp>

namespace gradus::test {
namespace {

// Seven tokens, for a table of eight rows.
PairedModel llama_of_pairs(BpeRules rules = {}) {
  rules.added = {{5, "<s>", true}, {6, "<t>", false}};
  rules.infer_specials = false;
  PairedModel model = odd_llama();
  model.tokenizer = std::make_shared<BpeTokenizer>(Strings{"a", " ", " a", "1", "11", "<s>", "<t>"},
                                                   std::vector<TokenPair>{{1, 0}, {3, 3}}, rules);
  return model;
}

const std::map<std::string, GgufValue> pair_settings = {
    {"tokenizer.ggml.model", std::string("gpt2")},
    {"tokenizer.ggml.pre", std::string("gpt-2")},
    {"tokenizer.ggml.add_bos_token", false},
    {"tokenizer.ggml.tokens", Strings{"a", "Ġ", "Ġa", "1", "11", "<s>", "<t>", "[PAD7]"}},
    {"tokenizer.ggml.token_type", Integers{1, 1, 1, 1, 1, 3, 4, 5}},
    {"tokenizer.ggml.merges", Strings{"Ġ a", "1 1"}}};

// As another program would write it, with no setting of our own.
Gguf file_of_pairs() {
  Gguf file =
      lacking(lacking(to_gguf(odd_llama(), Packing::f32), "gradus.tokenizer"), "gradus.end_tokens");
  for (const auto& [name, value] : pair_settings) file.settings[name] = value;
  return file;
}

BpeTokenizer pairs_in(const Gguf& file) {
  return dynamic_cast<const BpeTokenizer&>(*from_gguf(file).tokenizer);
}

TEST(GgufTokenizer, BytePairsAreSpeltAsGpt2DoesWithATokenForEveryRow) {
  const Gguf file = to_gguf(llama_of_pairs(), Packing::f32);
  expect_settings(file, pair_settings);
  for (const char* name :
       {"gradus.tokenizer", "tokenizer.ggml.eos_token_id", "tokenizer.chat_template"}) {
    EXPECT_FALSE(file.settings.contains(name)) << name;
  }
  expect_settings(to_gguf(llama_of_pairs({.single_digits = true}), Packing::f32),
                  {{"tokenizer.ggml.pre", std::string("smollm")}});
}

TEST(GgufTokenizer, TheFirstEndTokenBeginsAndEndsAText) {
  PairedModel model = llama_of_pairs();
  model.end_tokens = {5, 6};
  model.chat_template = "a template";
  expect_settings(to_gguf(model, Packing::f32),
                  {{"tokenizer.ggml.bos_token_id", int64_t{5}},
                   {"tokenizer.ggml.eos_token_id", int64_t{5}},
                   {"gradus.end_tokens", Integers{5, 6}},
                   {"tokenizer.chat_template", std::string("a template")}});
}

TEST(GgufTokenizer, OneThatGgufCannotDescribeIsKeptInOurOwnForm) {
  for (const PairedModel& model : {odd_llama(), llama_of_pairs({.prefix_space = true})}) {
    const Gguf file = to_gguf(model, Packing::f32);
    expect_settings(file, {{"tokenizer.ggml.model", std::string("none")}});
    EXPECT_EQ(from_gguf(file).tokenizer->serialise(), model.tokenizer->serialise());
  }
}

TEST(GgufTokenizer, ReadingDropsThePaddingAndObeysMergesTypesAndSplitting) {
  const BpeTokenizer bpe = pairs_in(file_of_pairs());
  EXPECT_EQ(bpe.vocab_size(), 7);
  EXPECT_EQ(bpe.encode("a a11<t>"), (Integers{0, 2, 4, 6}));
  EXPECT_EQ(bpe.special_tokens(), Strings{"<s>"});
  const Gguf digits = with_setting(file_of_pairs(), "tokenizer.ggml.pre", std::string("smollm"));
  EXPECT_EQ(pairs_in(digits).encode("11"), (Integers{3, 3}));
}

TEST(GgufTokenizer, EveryTokenThatIsNeitherNormalNorTheUsersIsSpecial) {
  Gguf file = file_of_pairs();
  file.settings["tokenizer.ggml.tokens"] =
      Strings{"<s>", "Ġ", "Ġa", "1", "11", "a", "<u>", "<normal>"};
  file.settings["tokenizer.ggml.token_type"] = Integers{3, 1, 1, 1, 1, 1, 5, 1};
  EXPECT_EQ(pairs_in(file).vocab_size(), 8);
  EXPECT_EQ(pairs_in(file).special_tokens(), (Strings{"<s>", "<u>"}));
}

TEST(GgufTokenizer, ATextEndsAtEosAndEotUnlessWeHaveListedTheEnds) {
  Gguf file = file_of_pairs();
  EXPECT_EQ(from_gguf(file).end_tokens, Integers{});
  file.settings["tokenizer.ggml.eos_token_id"] = int64_t{6};
  file.settings["tokenizer.ggml.eot_token_id"] = int64_t{5};
  EXPECT_EQ(from_gguf(file).end_tokens, (Integers{6, 5}));
  EXPECT_EQ(from_gguf(with_setting(file, "gradus.end_tokens", Integers{2})).end_tokens,
            Integers{2});
}

TEST(GgufTokenizer, RefusalsGiveTheCause) {
  const Gguf file = file_of_pairs();
  for (const char* merge : {"11", "x a", "a x"}) {
    EXPECT_TRUE(is_unusable(with_setting(file, "tokenizer.ggml.merges", Strings{merge}),
                            "is not two of its tokens"));
  }
  const std::string types = "tokenizer.ggml.token_type";
  EXPECT_TRUE(is_unusable(with_setting(file, types, Integers(7, 1)), "differ in number"));
  EXPECT_TRUE(is_unusable(with_setting(file, types, Integers(9, 1)), "differ in number"));
  EXPECT_TRUE(is_unusable(with_setting(file, types, Integers(8, 5)), "is not two of its tokens"));
  for (const std::string name : {"add_eos_token", "add_space_prefix"}) {
    EXPECT_TRUE(is_unusable(with_setting(file, "tokenizer.ggml." + name, true), name + " is true"));
  }
}

}  // namespace
}  // namespace gradus::test
