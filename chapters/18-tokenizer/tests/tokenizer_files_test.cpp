#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <tests/binary_files.hpp>
#include <tests/texts.hpp>

namespace gradus::test {
namespace {

// Its merges are (' ', 'a') and (" a", 'b').
BpeTokenizer small_bpe() { return BpeTokenizer::train(" ab ab", 259, {.special_tokens = {"<s>"}}); }

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// Loads `small_bpe`, from vocab.json and merges.txt, with one edit to one of them.
BpeTokenizer load_edited(const std::string& name, const std::string& from, const std::string& to) {
  const TestFile file(name);
  small_bpe().save(file.folder);
  std::filesystem::remove(file.folder / "tokenizer.json");
  file.holding(edited(file.bytes(), from, to));
  return BpeTokenizer::load(file.folder);
}

TEST(TokenizerFiles, BytesAreSpeltAsGpt2SpellsThem) {
  const TestFile merges("merges.txt");
  small_bpe().save(merges.folder);
  EXPECT_EQ(merges.bytes(), "#version: 0.2\nĠ a\nĠa b\n");
  const std::string vocab = read_text(merges.folder / "vocab.json");
  for (const char* entry :
       {R"("Ā":0,)", R"("Ċ":10,)", R"("Ń":173)", R"("ÿ":255,)", R"("<s>":258)"}) {
    EXPECT_NE(vocab.find(entry), std::string::npos) << entry;
  }
}

TEST(TokenizerFiles, BothKindsComeBackFromAFolderAndFromText) {
  const std::string text = std::string("é€ \"\\\r\n##\0", 13) + "é€ ##\u2028\u0085";
  const CharTokenizer characters(text);
  const BpeTokenizer bpe = BpeTokenizer::train(text + every_byte() + every_byte(), 400);
  for (const Tokenizer* saved : std::array<const Tokenizer*, 2>{&characters, &bpe}) {
    const TestFile folder("not/yet/made");
    saved->save(folder.path);
    EXPECT_NO_THROW(to_code_points(saved->serialise()));
    for (const auto& loaded : {load_tokenizer(folder.path), parse_tokenizer(saved->serialise())}) {
      ASSERT_EQ(loaded->vocab_size(), saved->vocab_size());
      EXPECT_EQ(loaded->encode(text), saved->encode(text));
      for (int64_t id = 0; id < saved->vocab_size(); ++id) {
        ASSERT_EQ(loaded->token(id), saved->token(id));
      }
    }
  }
}

TEST(TokenizerFiles, IdsComeFromTheVocabularyAndNotFromTheOrder) {
  const std::string swapped =
      edited(edited(small_bpe().serialise(), R"("x":120)", R"("x":257)"), "ab\":257", "ab\":120");
  EXPECT_EQ(parse_tokenizer(swapped)->encode("x ab"), (TokenIds{257, 120}));
}

TEST(TokenizerFiles, ASpecialTokenMayComeFirst) {
  const std::string swapped =
      edited(edited(small_bpe().serialise(), "Ā\":0", "Ā\":258"), "<s>\":258", "<s>\":0");
  const auto loaded = parse_tokenizer(swapped);
  EXPECT_EQ(dynamic_cast<const BpeTokenizer&>(*loaded).encode_with_specials("<s>"), TokenIds{0});
}

TEST(TokenizerFiles, TheMergesMayHaveBeenThroughAnEditor) {
  for (const char* start : {"Ġ a\n", "\uFEFF#version: 0.2\r\nĠ a\r\n", "\nĠ\ta \n\n"}) {
    const BpeTokenizer bpe = load_edited("merges.txt", "#version: 0.2\nĠ a\n", start);
    EXPECT_EQ(bpe.encode_with_specials(" ab<s>"), (TokenIds{257, 258}));
  }
}

TEST(TokenizerFiles, DamageIsNamed) {
  const std::vector<std::array<std::string, 4>> cases = {
      {"merges.txt", "Ġa b\n", "", "cut short"},
      {"merges.txt", "Ġa b", "Ġa", "line 3 of the merges is not two tokens"},
      {"merges.txt", "Ġa b", "Ġa bb", "line 3 of the merges has 'bb'"},
      {"merges.txt", "Ġa b", "Ġa c", "lacks ' ac', made by merge 2"},
      {"merges.txt", "Ġa b", "Ġ a", "merge 2 repeats"},
      {"vocab.json", "}\n", "", "stops being JSON"},
      {"vocab.json", ":258", ":259", "'<s>' needs an id"},
      {"vocab.json", ":258", ":-1", "'<s>' needs an id"},
      {"vocab.json", ":258", ":\"258\"", "'<s>' needs an id"},
      {"vocab.json", ":258", ":97", "needs an id of its own"},
      {"vocab.json", "<s>", "▁s", "alphabet"},
  };
  for (const auto& edit : cases) {
    EXPECT_TRUE(
        throws_with<FileError>(edit[3], [&] { return load_edited(edit[0], edit[1], edit[2]); }));
  }
}

TEST(TokenizerFiles, AByteThatTheVocabularyLacksIsRefusedOnlyInAText) {
  const BpeTokenizer bpe = load_edited("vocab.json", "\"x\"", "\"<x>\"");
  EXPECT_EQ(bpe.encode("y"), TokenIds{'y'});
  EXPECT_TRUE(throws_with<ValueError>("the byte 0x78", [&] { return bpe.encode("yx"); }));
}

TEST(TokenizerFiles, TheAlphabetEndsExactlyWhereGpt2sDoes) {
  // The neighbours of its ranges, which are ! to ~, ¡ to ¬, and ® to Ń.
  for (const std::string outside : {" ", "\x7F", "\u00A0", "\u00AD", "ń"}) {
    EXPECT_TRUE(throws_with<FileError>(
        "alphabet", [&] { return load_edited("vocab.json", "<s>", "<" + outside + ">"); }))
        << "No byte is spelt '" << outside << "'.";
  }
}

TEST(TokenizerFiles, AFolderMustHoldExactlyOneTokenizer) {
  const TestFile file;
  const auto load = [&] { return load_tokenizer(file.folder); };
  EXPECT_TRUE(throws_with<FileError>("not a folder with tokenizer.json", load));
  small_bpe().save(file.folder);
  std::filesystem::remove(file.folder / "tokenizer.json");
  std::filesystem::remove(file.folder / "merges.txt");
  EXPECT_TRUE(throws_with<FileError>("merges.txt", load));
  CharTokenizer("a").save(file.folder);
  EXPECT_TRUE(throws_with<FileError>("both", load));
  EXPECT_THROW(small_bpe().save(file.holding("a file, not a folder")), FileError);
}

TEST(TokenizerFiles, DamagedTextIsRefused) {
  const std::string good = CharTokenizer("ab").serialise();
  for (std::size_t size = 0; size < good.size(); ++size) {
    EXPECT_THROW(parse_tokenizer(good.substr(0, size)), FileError) << "cut at " << size;
  }
  const std::vector<std::array<std::string, 3>> cases = {
      {":1", ":3", "has version 3"},
      {"\"ab\"", "\"ba\"", "in order"},
      {"\"ab\"", "\"\"", "empty"},
      {"\"ab\"", std::string(20000, '[') + std::string(20000, ']'), "neither"},
  };
  for (const auto& edit : cases) {
    EXPECT_TRUE(throws_with<FileError>(
        edit[2], [&] { return parse_tokenizer(edited(good, edit[0], edit[1])); }));
  }
}

}  // namespace
}  // namespace gradus::test
