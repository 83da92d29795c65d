// tokenizer.json and its neighbours. tests/python/judge compares them with `tokenizers`.
#include <tests/binary_files.hpp>
#include <tests/texts.hpp>

namespace gradus::test {
namespace {

namespace fs = std::filesystem;

// The 256 bytes, then "12" and " a".
BpeTokenizer bpe_with(const BpeRules& rules) {
  std::vector<std::string> tokens;
  for (const char byte : every_byte()) tokens.emplace_back(1, byte);
  tokens.insert(tokens.end(), {"12", " a"});
  return {tokens, {{'1', '2'}, {' ', 'a'}}, rules};
}

TEST(BpeRules, AnAddedTokenThatIsNotSpecialIsFoundInAnyText) {
  const BpeTokenizer bpe = bpe_with({.added = {{259, "<s>"}, {258, " a", false}}});
  EXPECT_EQ(bpe.encode("x a<s>"), (TokenIds{'x', 258, '<', 's', '>'}));
  EXPECT_EQ(bpe.encode_with_specials("x a<s>"), (TokenIds{'x', 258, 259}));
  EXPECT_EQ(bpe.special_tokens(), std::vector<std::string>{"<s>"});
}

TEST(BpeRules, ALateTokenGivesWayToAnyOther) {
  const BpeTokenizer bpe = bpe_with({.added = {{258, "xy", false, true}, {259, "yz", false}}});
  EXPECT_EQ(bpe.encode("xyzxy"), (TokenIds{'x', 259, 258}));
}

TEST(BpeRules, EachPassageGetsABlankUnlessItHasOne) {
  const BpeTokenizer bpe = bpe_with({.added = {{258, "<s>"}}, .prefix_space = true});
  EXPECT_EQ(bpe.encode_with_specials("a a<s>a<s> a<s>"),
            (TokenIds{257, 257, 258, 257, 258, 257, 258}));
  EXPECT_EQ(bpe.encode(""), TokenIds{});
}

TEST(BpeRules, DigitsCanStandAlone) {
  EXPECT_EQ(bpe_with({}).encode("12 a"), (TokenIds{256, 257}));
  EXPECT_EQ(bpe_with({.single_digits = true}).encode("12 a"), (TokenIds{'1', '2', 257}));
}

TEST(BpeRules, AnAddedTokenNeedsAnIdOfItsOwn) {
  for (const int64_t id : {-1, 257, 259}) {
    EXPECT_TRUE(throws_with<ValueError>("another's or leaves a gap", [&] {
      return bpe_with({.added = {{id, "<s>"}}});
    }));
  }
}

TEST(TokenizerJson, TheRulesComeBackFromAFolderAndFromText) {
  const std::string text = "12 a é\u2028xyz<s>";
  const std::vector<BpeRules> cases = {
      {.added = {{258, " a", false}, {259, "é\u2028", false}, {'<', "<"}}},
      {.added = {{258, "<s>", true, true}, {259, "z<"}}},
      {.prefix_space = true},
      {.single_digits = true}};
  for (const BpeRules& rules : cases) {
    const BpeTokenizer bpe = bpe_with(rules);
    const TestFile file;
    bpe_with({}).save(file.folder);
    bpe.save(file.folder);
    EXPECT_EQ(file.files_in_folder(), 1) << "vocab.json and merges.txt would give other ids.";
    for (const auto& loaded : {load_tokenizer(file.folder), parse_tokenizer(bpe.serialise())}) {
      EXPECT_EQ(loaded->encode(text), bpe.encode(text));
      EXPECT_EQ(dynamic_cast<BpeTokenizer&>(*loaded).encode_with_specials(text),
                bpe.encode_with_specials(text));
    }
  }
}

TEST(TokenizerJson, ItIsReadInPlaceOfAnOlderPair) {
  const TestFile older;
  const TestFile newer;
  bpe_with({}).save(older.folder);
  BpeTokenizer::train("xyxy", 257).save(newer.folder);
  fs::rename(newer.folder / "tokenizer.json", older.folder / "tokenizer.json");
  EXPECT_EQ(load_tokenizer(older.folder)->encode("xy12"), (TokenIds{256, '1', '2'}));
}

TEST(TokenizerJson, ASaveDoesNotMixWithAnotherTokenizersSettings) {
  const TestFile file("added_tokens.json");
  file.holding(R"({"<pad>": 258})");
  EXPECT_TRUE(throws_with<FileError>("another tokenizer's settings",
                                     [&] { bpe_with({}).save(file.folder); }));
  EXPECT_EQ(file.files_in_folder(), 1);
  EXPECT_NO_THROW(bpe_with({.added = {{258, "<pad>"}}}).save(file.folder));
}

TEST(TokenizerJson, AValueOfTheWrongTypeIsAFileErrorWhereverItStands) {
  const TestFile file("tokenizer.json");
  bpe_with({.added = {{258, "<s>"}}, .single_digits = true}).save(file.folder);
  const std::string good = file.bytes();
  int refusals = 0;
  for (std::size_t end = good.find("\":"); end != std::string::npos;
       end = good.find("\":", end + 1)) {
    if (good[end + 2] >= '0' && good[end + 2] <= '9' && good[end - 1] != 'd') continue;  // an id
    for (const std::string value : {"null", "-1", "\"?\"", "[[]]", "{\"a\":1}"}) {
      // The old value stays, under another name.
      file.holding(std::string(good).insert(end + 2, value + ",\"old\":"));
      try {
        load_tokenizer(file.folder);
      } catch (const FileError&) {
        ++refusals;
      }
    }
  }
  EXPECT_GT(refusals, 50);
}

}  // namespace
}  // namespace gradus::test
