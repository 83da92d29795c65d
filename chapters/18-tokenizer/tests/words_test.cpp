#include <gradus/error.hpp>
#include <gradus/words.hpp>
#include <tests/texts.hpp>

namespace gradus::test {
namespace {

std::string with_bars(std::string_view text) {
  std::string shown;
  for (const std::string_view word : split_words(text)) shown.append(word).append("|");
  return shown;
}

TEST(Characters, NoneStartsPastTheEnd) {
  EXPECT_EQ(character_at("ab", 1).length, 1U);
  EXPECT_THROW(character_at("ab", 2), IndexError);
  EXPECT_THROW(character_at("", 0), IndexError);
}

TEST(Words, AWordIsARunOfOneKind) {
  EXPECT_EQ(with_bars("route66!?x"), "route|66|!?|x|");
  EXPECT_EQ(with_bars(""), "");
}

TEST(Words, ABlankBelongsToTheWordAfterIt) {
  EXPECT_EQ(with_bars("to be 2 ..."), "to| be| 2| ...|") << "Step over one ' ' before the run.";
  EXPECT_EQ(with_bars("a\tb\nc"), "a|\t|b|\n|c|") << "Only ' ' joins the next word.";
}

TEST(Words, ARunOfSpacesGivesItsLastOneBack) {
  EXPECT_EQ(with_bars("a   b"), "a|  | b|") << "Leave the last space for the next word.";
  EXPECT_EQ(with_bars("a\n\nb \nc"), "a|\n|\n|b| |\n|c|");
}

TEST(Words, SpacesAtTheEndStayTogether) {
  EXPECT_EQ(with_bars("a   "), "a|   |") << "At the end of the text, no space is given back.";
  EXPECT_EQ(with_bars("a "), "a| |");
}

TEST(Words, SevenEndingsAreWordsOfTheirOwn) {
  EXPECT_EQ(with_bars("a's't're've'm'll'd"), "a|'s|'t|'re|'ve|'m|'ll|'d|");
  EXPECT_EQ(with_bars("'tis I'M 's"), "'t|is| I|'|M| '|s|")
      << "An ending is in lower case, and counts only where a word starts.";
}

TEST(Words, ACharacterMayHaveSeveralBytes) {
  EXPECT_EQ(with_bars("naïve мир 世界。٣½😀"), "naïve| мир| 世界|。|٣½|😀|")
      << "Move on by the character's length, and not by one byte.";
  EXPECT_EQ(with_bars("a\u3000\u3000b"), "a|\u3000|\u3000|b|")
      << "The space that is given back may be longer than one byte.";
}

TEST(Words, BytesThatAreNotUtf8AreOthers) {
  EXPECT_EQ(with_bars("x\xFF\x80!y \xE2\x82"), "x|\xFF\x80!|y| \xE2\x82|");
}

std::string random_word(Generator& random) {
  return random_text(random, {"a", "b", "s", "Z", "é", "界"}, random.integer(1, 6));
}

TEST(Words, WordsOfDifferentKindsAreFoundAgain) {
  const std::vector<std::vector<std::string>> kinds = {{"a", "é", "界"}, {"7", "٣"}, {"!", "€"}};
  for_random_cases(
      [&](Generator& random) {
        std::string text;
        std::string expected;
        for (int64_t i = random.integer(2, 9); i > 0; --i) {
          const std::string blank = random_text(random, {"", " "}, 1);
          const std::string word = blank + random_text(random, kinds[i % 3], random.integer(1, 5));
          text += word;
          expected += word + "|";
        }
        EXPECT_EQ(with_bars(text), expected)
            << "Step over one ' ', and then over characters of one kind.";
      },
      100);
}

TEST(Words, AnyRunOfSpacesLeavesABlankForTheNextWord) {
  for_random_cases(
      [](Generator& random) {
        const std::string first = random_word(random), second = random_word(random);
        const std::string gap =
            random_text(random, {" ", "\n", "\t", "\u3000"}, random.integer(1, 5));
        EXPECT_EQ(with_bars(first + gap + " " + second + gap),
                  first + "|" + gap + "| " + second + "|" + gap + "|")
            << "A run of spaces gives its last one back, but not at the end of the text.";
      },
      100);
}

TEST(Words, AnEndingStandsAloneBetweenAnyWords) {
  for_random_cases(
      [](Generator& random) {
        const std::string first = random_word(random), second = random_word(random);
        const std::string ending =
            random_text(random, {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}, 1);
        EXPECT_EQ(with_bars(first + ending + second), first + "|" + ending + "|" + second + "|")
            << "Try the seven endings before anything else.";
      },
      100);
}

TEST(Unfinished, WholeCharactersNeedNotWait) {
  for (const char* text : {"", "a", "é", "€", "😀", "é€"}) {
    EXPECT_EQ(unfinished_length(text), 0U) << "'" << text << "' has all that its lead announces.";
  }
}

TEST(Unfinished, ALeadWaitsWithItsTailBytes) {
  for (const std::string character : {"é", "€", "😀"}) {
    for (std::size_t cut = 1; cut < character.size(); ++cut) {
      EXPECT_EQ(unfinished_length("é" + character.substr(0, cut)), cut)
          << "The text ends with " << cut << " of the bytes of " << character
          << ". Count those that have come. The lead may be up to three from the end.";
    }
  }
}

TEST(Unfinished, WhatCanNeverBeFinishedDoesNotWait) {
  for (const char* bytes : {"\x80", "\x80\x80\x80\x80", "\xFF", "é\x80", "\xF0x", "\xF0x\x80"}) {
    EXPECT_EQ(unfinished_length(bytes), 0U)
        << testing::PrintToString(bytes) << ": only the last byte that is no tail can be the lead.";
  }
}

TEST(Unfinished, AnyTextMayBeCutInsideItsLastCharacter) {
  for_random_cases(
      [](Generator& random) {
        const std::string before =
            random_text(random, {"a", " ", "é", "€", "界", "😀"}, random.integer(0, 9));
        const std::string last = random_text(random, {"é", "ж", "€", "界", "😀", "𝄞"}, 1);
        const size_t cut = random.integer(1, std::ssize(last));
        SCOPED_TRACE("the text is " + before + last);
        EXPECT_EQ(unfinished_length(before + last.substr(0, cut)), cut)
            << "Count the bytes that have come. The lead may be up to three from the end.";
        EXPECT_EQ(unfinished_length(before + last), 0U) << "It has all that its lead announces.";
      },
      100);
}

TEST(TextStream, ACharacterAppearsWithItsLastByte) {
  const BpeTokenizer bytes = BpeTokenizer::train("", 256);
  TextStream stream(bytes);
  std::vector<std::string> pieces;
  for (const int64_t id : byte_ids("é€!")) pieces.push_back(stream.push(id));
  EXPECT_EQ(pieces, (std::vector<std::string>{"", "é", "", "", "€", "!"}));
  EXPECT_EQ(stream.finish(), "");
}

TEST(TextStream, ATokenMayEndOneCharacterAndStartAnother) {
  std::vector<std::string> tokens;
  for (const char byte : every_byte()) tokens.emplace_back(1, byte);
  tokens.insert(tokens.end(), {"é", "é\xE2", "\x82\xAC"});
  const BpeTokenizer straddling(tokens, {{0xC3, 0xA9}, {256, 0xE2}, {0x82, 0xAC}});
  TextStream stream(straddling);
  EXPECT_EQ(stream.push(257), "é");
  EXPECT_THROW(stream.push(259), IndexError);
  EXPECT_EQ(stream.push(258), "€") << "A refused token loses nothing.";
}

TEST(TextStream, BrokenCharactersAreReplaced) {
  const BpeTokenizer bytes = BpeTokenizer::train("", 256);
  TextStream stream(bytes);
  std::string text;
  for (const int64_t id : byte_ids("\xFFx\xE2\x82y\x80\xF0\x9F")) text += stream.push(id);
  EXPECT_EQ(text, "\uFFFDx\uFFFDy\uFFFD");
  EXPECT_EQ(stream.finish(), "\uFFFD");
  EXPECT_EQ(stream.push('z'), "z");
}

}  // namespace
}  // namespace gradus::test
