#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <random>

#include "error_message.hpp"

namespace gradus {
namespace {

using namespace std::string_literals;

// The bytes of a UTF-16 or UTF-32 literal, as the compiler encoded it.
template <typename Unit>
std::string bytes_of(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
    }
  }
  return bytes;
}

std::string decode(const std::string& bytes, const std::string& encoding = "UTF-8") {
  return decode_text(bytes, "list.txt", encoding);
}

testing::AssertionResult refused(const std::string& bytes, const std::string& cause,
                                 const std::string& encoding = "UTF-8") {
  return throws_with<FileError>(cause, [&] { return decode(bytes, encoding); });
}

TEST(Unicode, ConvertsCharactersOfEveryLength) {
  EXPECT_EQ(to_code_points("aé€😀"), U"aé€😀");
  EXPECT_EQ(to_utf8(U"aé€😀"), "aé€😀");
  EXPECT_EQ(to_utf8(U"\x7F\x80\u07FF\u0800"), "\x7F\xC2\x80\xDF\xBF\xE0\xA0\x80");
}

TEST(Unicode, RefusesOverlongCutSurrogateAndStrayBytes) {
  for (const char* bad : {"\xC0\x80", "\xE2\x82", "\xED\xA0\x80", "\x80", "\xF4\x90\x80\x80",
                          "\xC3(", "\xF8\x90\x80\x80"}) {
    EXPECT_THROW(to_code_points(bad), ValueError);
  }
  EXPECT_THROW(to_utf8(char32_t{0xD800}), ValueError);
}

TEST(Text, TheEncodingThatIsNamedGivesTheSameUtf8) {
  const std::string clean = "zoë 😀\nada\n";
  EXPECT_EQ(decode(clean), clean);
  EXPECT_EQ(decode("\xEF\xBB\xBF" + clean), clean);
  for (const bool big : {false, true}) {
    const std::string utf16 = bytes_of(u"\uFEFFzoë 😀\r\nada\r\n"s, big);
    EXPECT_EQ(decode(utf16, "UTF-16"), clean);
    EXPECT_EQ(decode(utf16, big ? "utf-16be" : "utf-16le"), clean);
    EXPECT_EQ(decode(bytes_of(U"\uFEFFzoë 😀\r\nada\r\n"s, big), "UTF-32"), clean);
  }
  EXPECT_EQ(decode("zo\xEB \x80", "windows-1252"), "zoë €");
  EXPECT_EQ(decode("\xCC\xEE\xF1\xEA\xE2\xE0", "windows-1251"), "Москва");
  EXPECT_EQ(decode("hoa", "windows-1258"), "hoa") << "Its last letter waits for an accent.";
}

TEST(Text, NoEncodingIsGuessed) {
  EXPECT_TRUE(refused("town\r\n\xCC\xEE\xF1\xEA\xE2\xE0\r\n", "line 2 is not UTF-8"));
  EXPECT_TRUE(refused("zo\xEB\n", "--encoding"));
  EXPECT_TRUE(refused(bytes_of(u"\uFEFFada"s, false), "line 1 is not UTF-8"));
  EXPECT_TRUE(refused(bytes_of(u"ada"s, false), "line 1 is not UTF-8"));
  for (const char* name : {"klingon", "", "UTF-8//IGNORE"}) {
    EXPECT_TRUE(throws_with<ValueError>("no encoding called", [&] { return decode("a", name); }));
  }
}

TEST(Text, EveryLineEndBecomesLfAndNothingElseChanges) {
  EXPECT_EQ(decode("a\r\nb\rc\n\nd\r\re\u2028\x1B[0m\uFEFF"),
            "a\nb\nc\n\nd\n\ne\u2028\x1B[0m\uFEFF");
}

TEST(Text, DamagedUnicodeIsRefusedRatherThanGarbled) {
  for (const char* bad : {"\xE9\n", "\xC3", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_TRUE(refused("zoë\nrenée\nchlo"s + bad, "line 3 is not UTF-8"));
  }
  EXPECT_TRUE(refused(bytes_of(u"\uFEFFada"s, false) + "x", "line 1 is not UTF-16", "UTF-16"));
}

TEST(Text, ACharacterOrLineEndMayLieAcrossTwoBlocks) {
  std::string saved, clean;
  for (int i = 0; i < 70'000; ++i) saved += "€\r\n", clean += "€\n";
  const std::string path = testing::TempDir() + "text " + std::to_string(getpid());
  std::ofstream(path, std::ios::binary) << saved;
  EXPECT_TRUE(read_text(path) == clean);
  EXPECT_TRUE(read_text(path, "UTF-8", saved.size()) == clean);
  EXPECT_TRUE(throws_with<FileError>("limit", [&] { return read_text(path, "UTF-8", 349'999); }));
  std::filesystem::remove(path);
}

TEST(Text, WhatIsNotTextIsNamed) {
  EXPECT_TRUE(refused("", "list.txt: it is empty"));
  EXPECT_TRUE(refused("\xEF\xBB\xBF", "it is empty"));
  EXPECT_TRUE(refused("PK\x03\x04 ...", "zip"));
  EXPECT_TRUE(refused("\x1F\x8B ...", "gzip"));
  EXPECT_TRUE(refused("%PDF-1.7", "PDF"));
  EXPECT_TRUE(refused("{\\rtf1 ada}", "RTF"));
  EXPECT_TRUE(refused(std::string(100, '\0'), "binary"));
}

TEST(Text, RandomBytesAreBinary) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes(200, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    EXPECT_TRUE(refused(bytes, "binary"));
  }
}

TEST(Text, APathThatIsNoFileIsNamed) {
  EXPECT_TRUE(throws_with<FileError>("no such folder/a.txt: there is no such file",
                                     [] { return read_text("no such folder/a.txt"); }));
  EXPECT_TRUE(throws_with<FileError>("folder", [] { return read_text(testing::TempDir()); }));
}

TEST(Text, APipeCanBeRead) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "ada\r\n", 5), 5);
  close(ends[1]);
  EXPECT_EQ(read_text("/dev/fd/" + std::to_string(ends[0])), "ada\n");
  close(ends[0]);
}

TEST(Text, AnEndlessFileStopsAtTheLimit) {
  EXPECT_TRUE(
      throws_with<FileError>("no end", [] { return read_text("/dev/urandom", "UTF-8", 1'000); }));
}

TEST(Text, AFinalLfStartsNoLine) {
  const std::vector<std::string_view> lines = {"a", "", "b"};
  EXPECT_EQ(split_lines("a\n\nb\n"), lines);
  EXPECT_EQ(split_lines("a\n\nb"), lines);
}

}  // namespace
}  // namespace gradus
