#include <gradus/error.hpp>
#include <gradus/heartbeat.hpp>
#include <tests/texts.hpp>

namespace gradus::test {
namespace {

TEST(CharTokenizer, IdsFollowTheOrderOfTheCharacters) {
  const CharTokenizer tokenizer("€banané");
  EXPECT_EQ(tokenizer.vocab_size(), 5);
  EXPECT_EQ(tokenizer.encode("abné€"), (TokenIds{0, 1, 2, 3, 4}));
  EXPECT_EQ(tokenizer.decode(TokenIds{4, 0}), "€a");
}

TEST(CharTokenizer, AStrangeCharacterIsNamedAndPlaced) {
  const CharTokenizer tokenizer("aé\n");
  EXPECT_TRUE(throws_with<ValueError>("'€' (U+20AC) at line 2, column 3",
                                      [&] { return tokenizer.encode("a\néé€"); }));
  EXPECT_TRUE(throws_with<ValueError>("(U+0009) at line 1, column 1",
                                      [&] { return tokenizer.encode("\t"); }));
}

TEST(CharTokenizer, TheTextMustBeUtf8AndNotEmpty) {
  EXPECT_TRUE(throws_with<ValueError>("empty", [] { return CharTokenizer(""); }));
  EXPECT_TRUE(throws_with<ValueError>("at byte 1", [] { return CharTokenizer("a\xFF"); }));
  EXPECT_THROW(CharTokenizer("a").encode("\xFF"), ValueError);
}

TEST(Tokenizer, AnIdOutsideTheVocabularyIsRefused) {
  const CharTokenizer tokenizer("ab");
  for (const int64_t id : {-1, 2}) {
    EXPECT_TRUE(throws_with<IndexError>("0 to 1", [&] { return tokenizer.decode(TokenIds{id}); }));
  }
}

TEST(BpeTokenizer, EachMergeIsReported) {
  std::string log;
  const auto note = [&](const MergeReport& merge) {
    log.append(merge.left).append("+").append(merge.right);
    log += "=" + std::to_string(merge.id) + "x" + std::to_string(merge.count) + " ";
  };
  const BpeTokenizer bpe = BpeTokenizer::train("hat,hat,cat", 1000, {.on_merge = note});
  EXPECT_EQ(log, "a+t=256x3 h+at=257x2 ");
  EXPECT_EQ(bpe.vocab_size(), 258) << "No other pair occurs twice inside a word.";
  EXPECT_EQ(bpe.encode("that cat"), (TokenIds{'t', 257, ' ', 'c', 256}));
}

TEST(BpeTokenizer, AnyBytesSurviveARoundTrip) {
  std::vector<std::string> pieces = {"<|end|>", "the", "é", "😀", "'s", "  "};
  for (const char byte : every_byte()) pieces.emplace_back(1, byte);
  Generator random(seed());
  const std::string seen = random_text(random, pieces, 1000);
  const BpeTokenizer bpe = BpeTokenizer::train(seen + seen, 600, {.special_tokens = {"<|end|>"}});
  EXPECT_EQ(bpe.vocab_size(), 600);
  for (const std::string& text : {seen, every_byte(), random_text(random, pieces, 1000), {}}) {
    EXPECT_EQ(bpe.decode(bpe.encode(text)), text);
    EXPECT_EQ(bpe.decode(bpe.encode_with_specials(text)), text);
  }
}

TEST(BpeTokenizer, OneLongWordDoublesItsTokens) {
  const std::string word(1 << 14, 'a');
  const BpeTokenizer bpe = BpeTokenizer::train(word, 1000);
  EXPECT_EQ(bpe.encode(word), TokenIds(2, 256 + 12)) << "The 13th merge makes half of the word.";
}

TEST(BpeTokenizer, OnceItsMemoryIsFullTrainingCountsOnlyTheWordsThatItHas) {
  const std::string text = " ab cd cd cd ab";
  EXPECT_EQ(BpeTokenizer::train(text, 257).token(256), " c");
  EXPECT_EQ(BpeTokenizer::train(text, 257, {.memory = 500}).token(256), " a");
}

TEST(Tokenizer, LongWorkCanBeStopped) {
  const std::string word(10'000, 'a');
  const CharTokenizer characters("a");
  const BpeTokenizer bpe = BpeTokenizer::train("aaaa", 257);
  detail::on_heartbeat = [] { throw std::logic_error("stop"); };
  EXPECT_THROW(CharTokenizer{word}, std::logic_error);
  EXPECT_THROW(characters.encode(word), std::logic_error);
  EXPECT_THROW(characters.decode(TokenIds(10'000)), std::logic_error);
  EXPECT_THROW(bpe.encode(word), std::logic_error);
  EXPECT_THROW(BpeTokenizer::train(word, 300), std::logic_error);
  detail::on_heartbeat = nullptr;
}

TEST(SpecialTokens, ASpellingIsOrdinaryTextUnlessAskedOtherwise) {
  const BpeTokenizer bpe = BpeTokenizer::train("", 258, {.special_tokens = {"<a>", "<a>>"}});
  EXPECT_EQ(bpe.special_id("<a>>"), 257);
  EXPECT_EQ(bpe.encode("x<a>"), byte_ids("x<a>"));
  EXPECT_EQ(bpe.encode_with_specials("<a>x<<a>><a><a"),
            (TokenIds{256, 'x', '<', 257, 256, '<', 'a'}))
      << "Where two spellings fit, the longer wins.";
  EXPECT_TRUE(throws_with<ValueError>("'x' is not one", [&] { return bpe.special_id("x"); }));
}

TEST(SpecialTokens, TrainingLearnsNothingFromThem) {
  const auto bpe = BpeTokenizer::train("a<end>b<end>a<end>b", 300, {.special_tokens = {"<end>"}});
  EXPECT_TRUE(bpe.merges().empty());
}

TEST(SpecialTokens, BadOnesAreRefused) {
  const auto refused = [](const std::string& cause, int64_t size, const BpeOptions& options) {
    return throws_with<ValueError>(cause, [&] { return BpeTokenizer::train("a", size, options); });
  };
  EXPECT_TRUE(refused("no room", 255, {}));
  EXPECT_TRUE(refused("no room", 256, {{"<a>"}}));
  EXPECT_TRUE(refused("'<a>' twice", 300, {{"<a>", "<a>"}}));
  for (const char* special : {"", "end", "<a b>", "<é>"}) {
    EXPECT_TRUE(refused("cannot be a special token", 300, {{special}}));
  }
}

}  // namespace
}  // namespace gradus::test
