#include <gtest/gtest.h>

#include <algorithm>
#include <demo/names.hpp>
#include <filesystem>
#include <fstream>
#include <gradus/error.hpp>
#include <gradus/unicode.hpp>
#include <random>

#include "error_message.hpp"

namespace gradus::demo {
namespace {

using Names = std::vector<std::string>;
using Ids = std::vector<int64_t>;

Names parse(const std::string& text) { return parse_names(text, "list.txt"); }

testing::AssertionResult refused(const std::string& text, const std::string& cause) {
  return throws_with<FileError>(cause, [&] { return parse(text); });
}

TEST(Names, TheBuiltInListIsSortedDistinctAndAToZ) {
  const Names names = load_names();
  EXPECT_EQ(names.size(), 5163U);
  EXPECT_EQ(std::adjacent_find(names.begin(), names.end(), std::greater_equal<>()), names.end());
  EXPECT_EQ(Alphabet(names).size(), 27);
}

#ifdef GRADUS_HAS_UTF8PROC
TEST(Names, AFileFromWindowsGivesTheCleanList) {
  const std::string path = testing::TempDir() + "names " + std::to_string(std::random_device()());
  std::ofstream(path, std::ios::binary) << "ZO\xCB \r\n\r\nAda\r\n";
  const Usage takes{"", {{"--data FILE", ""}, {"--encoding NAME", ""}}};
  EXPECT_EQ(load_names(Arguments(takes, {"--data", path, "--encoding", "windows-1252"})),
            (Names{"zoë", "ada"}));
  EXPECT_TRUE(throws_with<FileError>("--encoding", [&] { return load_names(path); }));
  EXPECT_THROW(load_names(Arguments(takes, {"--encoding", "windows-1252"})), ValueError);
  std::filesystem::remove(path);
}

TEST(Names, PaddingGoesAndRepeatsStay) {
  EXPECT_EQ(parse("\n  Ada\t\n\u00A0A\u200BDA\u00A0\n \n\uFEFF\"ada\",,\n;;\nMary \u00A0Ann"),
            (Names{"ada", "ada", "ada", "mary ann"}));
  EXPECT_EQ(parse("O’Neil"), Names{"o'neil"});
}

TEST(Names, EverySpellingOfAnAccentedLetterIsTheSame) {
  EXPECT_EQ(parse("zoë\nZOË\nzoe\u0308\nZOE\u0308"), Names(4, "zoë"));
  EXPECT_EQ(parse("ŁUKÁŠ\nŽOFIE\nȘTEFAN\nİPEK\nI\u0307PEK\nИВАН"),
            (Names{"łukáš", "žofie", "ștefan", "ipek", "ipek", "иван"}));
  EXPECT_EQ(parse("LE\u0323\u0302\nle\u0302\u0323\nLỆ"), Names(3, "lệ"));
}
#else
TEST(Names, WithoutUnicodesTablesOnlyAsciiIsRead) {
  EXPECT_EQ(parse("  Mary  ANN\n"), Names{"mary ann"});
  EXPECT_TRUE(throws_with<ValueError>("install utf8proc", [] { return parse("ZOË"); }));
}
#endif

TEST(Names, RemarksAreNotNames) {
  EXPECT_EQ(parse("sep=;\n# Saved 1 May, 1990\n```text\nada\n```\n"), Names{"ada"});
}

TEST(Names, WhatIsNotAListIsRefused) {
  EXPECT_TRUE(refused(" \n\n", "list.txt has no names"));
  EXPECT_TRUE(refused("ada\n\n" + std::string(65, 'a'), "line 3: 65 symbols is too long"));
  EXPECT_TRUE(refused("\x1B[32mada\x1B[0m", "line 1 has a control code"));
  EXPECT_EQ(parse(std::string(64, 'a')).size(), 1U);
  for (const char* table : {"ada,f\nbob,m", "ada\tf", "ada;7", "ADA 0.05 1", "1. ada\n2. bob"}) {
    EXPECT_TRUE(refused(table, "looks like a table"));
  }
}

TEST(Alphabet, NumbersSymbolsInOrderAfterTheBoundary) {
  const Alphabet alphabet(Names{"zoë", "o."});
  EXPECT_EQ(alphabet.size(), 5);
  EXPECT_EQ(alphabet.symbol(Alphabet::boundary), ".");
  EXPECT_EQ(alphabet.encode("zoë."), (Ids{3, 2, 4, 1}));
  EXPECT_EQ(alphabet.decode(Ids{4, 3}), "ëz");
  EXPECT_TRUE(throws_with<ValueError>("'p' in 'zop'", [&] { return alphabet.encode("zop"); }));
  EXPECT_THROW(static_cast<void>(alphabet.symbol(5)), IndexError);
  EXPECT_THROW(static_cast<void>(alphabet.symbol(-1)), IndexError);
}

TEST(Alphabet, HoldsAHundredSymbolsAndNoMore) {
  Names names;
  for (char32_t c = 0x4E00; names.size() < 100; ++c) names.push_back(to_utf8(c));
  EXPECT_EQ(Alphabet(names).size(), 101);
  names.emplace_back("a");
  EXPECT_TRUE(throws_with<ValueError>("101 distinct symbols", [&] { return Alphabet(names); }));
}

TEST(Examples, TheContextSlidesAndStartsAfreshForEachName) {
  const Names names = {"abc", "b"};
  const Examples examples = make_examples(names, Alphabet(names), 2);
  EXPECT_EQ(examples.targets, (Ids{1, 2, 3, 0, 2, 0}));
  EXPECT_EQ(examples.contexts, (Ids{0, 0, 0, 1, 1, 2, 2, 3, 0, 0, 0, 2}));
  EXPECT_THROW(make_examples(names, Alphabet(names), 0), ValueError);
}

}  // namespace
}  // namespace gradus::demo
