#include <gradus/error.hpp>
#include <practice/plain_bpe.hpp>
#include <tests/texts.hpp>

namespace gradus::test {
namespace {

using PairCounts = std::map<TokenPair, int64_t>;
using Pairs = std::vector<TokenPair>;
using practice::count_pairs;
using practice::learn_plainly;
using practice::replace_pair;

TEST(PlainBpe, APairCountsAsOftenAsItsWord) {
  EXPECT_EQ(count_pairs({{{1, 2, 3}, 5}, {{2, 3}, 2}}), (PairCounts{{{1, 2}, 5}, {{2, 3}, 7}}))
      << "Each pair adds its word's count, and no pair spans two words.";
}

TEST(PlainBpe, ShortWordsHaveNoPairs) {
  EXPECT_EQ(count_pairs({{{}, 3}, {{7}, 3}}), PairCounts{}) << "size() - 1 wraps round at 0.";
}

TEST(PlainBpe, OverlappingPairsAreAllCounted) {
  EXPECT_EQ(count_pairs({{{4, 4, 4}, 1}}), (PairCounts{{{4, 4}, 2}}));
}

TEST(PlainBpe, ReplacingGoesFromLeftToRight) {
  EXPECT_EQ(replace_pair({1, 2, 3, 1, 2, 1}, {1, 2}, 9), (TokenIds{9, 3, 9, 1}))
      << "A match uses up both of its ids, and a last id without a partner is kept.";
  EXPECT_EQ(replace_pair({4, 4, 4}, {4, 4}, 9), (TokenIds{9, 4})) << "The left pair wins.";
  EXPECT_EQ(replace_pair({}, {4, 4}, 9), TokenIds{});
}

TEST(PlainBpe, ANewTokenCanBePartOfTheNextPair) {
  const std::vector<CountedWord> words = {
      {byte_ids("hat"), 4}, {byte_ids("that"), 3}, {byte_ids("cat"), 2}, {byte_ids("the"), 2}};
  EXPECT_EQ(learn_plainly(words, 3), (Pairs{{'a', 't'}, {'h', 256}, {'t', 257}}))
      << "Rewrite the words and count again after every merge. The first new id is 256.";
}

TEST(PlainBpe, TheSmallestOfEqualPairsWins) {
  EXPECT_EQ(learn_plainly({{{200, 1}, 3}, {{7, 5}, 3}, {{7, 9}, 3}}, 1), (Pairs{{7, 5}}))
      << "On a tie, keep the smallest pair.";
}

TEST(PlainBpe, APairThatOccursOnceIsNotMerged) {
  EXPECT_EQ(learn_plainly({{{1, 2}, 2}, {{3, 4}, 1}}, 10), (Pairs{{1, 2}}))
      << "Stop when no pair occurs twice.";
}

// So many different letters, in any order.
TokenIds random_letters(Generator& random, int64_t count) {
  const Ints order = random_order(random, 26);
  TokenIds letters;
  for (int64_t i = 0; i < count; ++i) letters.push_back('a' + order[i]);
  return letters;
}

TEST(PlainBpe, PairsAreCountedInAnyWordsThatRepeatOne) {
  for_random_cases(
      [](Generator& random) {
        const TokenIds ab = random_letters(random, 2);
        std::vector<CountedWord> words(random.integer(1, 5));
        int64_t copies = 0, total = 0;
        for (CountedWord& word : words) {
          const int64_t repeats = random.integer(2, 6);
          for (int64_t i = 0; i < repeats; ++i)
            word.ids.insert(word.ids.end(), ab.begin(), ab.end());
          word.count = random.integer(1, 10);
          copies += word.count;
          total += word.count * repeats;
        }
        EXPECT_EQ(count_pairs(words),
                  (PairCounts{{{ab[0], ab[1]}, total}, {{ab[1], ab[0]}, total - copies}}))
            << "Words such as abab occur " << copies
            << " times in all. Each pair adds its word's count, and no pair spans two words.";
      },
      50);
}

TEST(PlainBpe, ReplacingUndoesSpellingOut) {
  for_random_cases(
      [](Generator& random) {
        const TokenIds abc = random_letters(random, 3);
        const int64_t id = random.integer(256, 999);
        TokenIds expected(random.integer(1, 12)), spelt;
        for (int64_t& token : expected) {
          token = TokenIds{id, abc[0], abc[2]}[random.integer(0, 3)];
          spelt.push_back(token == id ? abc[0] : token);
          if (token == id) spelt.push_back(abc[1]);
        }
        EXPECT_EQ(replace_pair(spelt, {abc[0], abc[1]}, id), expected)
            << "The ids are " << testing::PrintToString(spelt)
            << ". A match uses up both of its ids.";
      },
      50);
}

TEST(PlainBpe, AWordIsLearntFromTheFrontIfItsBeginningsAreWordsToo) {
  for_random_cases(
      [](Generator& random) {
        const TokenIds word = random_letters(random, random.integer(2, 9));
        const int64_t most = random.integer(1, 9);
        std::vector<CountedWord> words;
        Pairs expected;
        for (int64_t i = 1; i < std::ssize(word); ++i) {
          words.push_back({TokenIds(word.begin(), word.begin() + i + 1), random.integer(2, 10)});
          if (i <= most) expected.push_back({i == 1 ? word[0] : 256 + i - 2, word[i]});
        }
        EXPECT_EQ(learn_plainly(words, most), expected)
            << "At most " << most << " merges, from the beginnings of "
            << testing::PrintToString(word)
            << ". Rewrite the words and count again after every merge.";
      },
      50);
}

// The merge at index i has rank i, and makes id 256 + i.
TokenIds merged(std::string_view word, const Pairs& merges, int64_t* lookups = nullptr) {
  PairMap<Merge> table;
  for (int64_t i = 0; i < std::ssize(merges); ++i) table[merges[i]] = {i, 256 + i};
  return apply_merges(byte_ids(word), [&](TokenPair pair) {
    if (lookups != nullptr) ++*lookups;
    const auto found = table.find(pair);
    return found == table.end() ? nullptr : &found->second;
  });
}

TEST(ApplyMerges, AWordWithNothingToJoinIsUnchanged) {
  for (const char* word : {"", "a", "ba"}) EXPECT_EQ(merged(word, {{'a', 'b'}}), byte_ids(word));
}

TEST(ApplyMerges, TheLowestRankGoesFirst) {
  EXPECT_EQ(merged("abc", {{'b', 'c'}, {'a', 'b'}}), (TokenIds{'a', 256}))
      << "bc was learnt first. A priority_queue gives its largest, unless told std::greater.";
}

TEST(ApplyMerges, TheLeftmostOfEqualsGoesFirst) {
  EXPECT_EQ(merged("aaa", {{'a', 'a'}}), (TokenIds{256, 'a'})) << "Order by rank, then by place.";
}

TEST(ApplyMerges, AJoinMakesANewPairOnEachSide) {
  EXPECT_EQ(merged("abc", {{'b', 'c'}, {'a', 256}}), TokenIds{257})
      << "After a join, queue the pair that starts at the token before.";
  EXPECT_EQ(merged("abc", {{'a', 'b'}, {256, 'c'}}), TokenIds{257})
      << "After a join, queue the pair that starts at the new token.";
}

TEST(ApplyMerges, TheLeftNeighbourMayBeSeveralBytesLong) {
  EXPECT_EQ(merged("abcd", {{'a', 'b'}, {'c', 'd'}, {256, 257}}), TokenIds{258})
      << "The token before cd is ab, at place 0. Ask the chain for it: it is not at place - 1.";
}

TEST(ApplyMerges, APairThatHasChangedWaitsForItsOwnTurn) {
  EXPECT_EQ(merged("abcd", {{'b', 'c'}, {'a', 'b'}, {256, 'd'}, {'a', 256}}), (TokenIds{'a', 258}))
      << "The entry for (a, b) is stale once bc is joined. Does the pair still have that rank?";
}

TEST(ApplyMerges, AnyJoinsAreMadeAgainInTheOrderOfTheirRanks) {
  for_random_cases(
      [](Generator& random) {
        TokenIds tokens = random_letters(random, random.integer(3, 15));
        const std::string word(tokens.begin(), tokens.end());
        Pairs merges;
        for (int64_t joins = random.integer(1, std::ssize(word)); joins > 0; --joins) {
          const int64_t at = random.integer(0, std::ssize(tokens) - 1),
                        id = 256 + std::ssize(merges);
          merges.push_back({tokens[at], tokens[at + 1]});
          // A rival for the right half, which comes one rank too late.
          if (at + 2 < std::ssize(tokens)) merges.push_back({tokens[at + 1], tokens[at + 2]});
          tokens[at] = id;
          tokens.erase(tokens.begin() + at + 1);
        }
        EXPECT_EQ(merged(word, merges), tokens)
            << word << " with the merges " << testing::PrintToString(merges)
            << ". Queue the new pair on each side of a join, and skip an entry that is stale.";
      },
      100);
}

TEST(ApplyMerges, ALongWordIsNotSearchedAgainAfterEachJoin) {
  for_random_cases(
      [](Generator& random) {
        const int64_t fours = random.integer(30, 100), letter = random_letters(random, 1)[0];
        const std::string word(4 * fours, static_cast<char>(letter));
        int64_t lookups = 0;
        EXPECT_EQ(merged(word, {{letter, letter}, {256, 256}}, &lookups), TokenIds(fours, 257))
            << "The word is one letter, " << word.size() << " times. Order by rank, then by place.";
        EXPECT_LT(lookups, 8 * 4 * fours) << "A join changes only the two pairs beside it.";
      },
      10);
}

TEST(FastBpe, LearnsAndAppliesWhatThePlainWayDoes) {
  Generator random(seed());
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<CountedWord> words;
    for (int i = 0; i < 8; ++i) {
      const std::string word = random_text(random, {"a", "a", "b", "c"}, 3 * i);
      words.push_back({byte_ids(word), random.integer(1, 4)});
    }
    Pairs merges;
    learn_merges(words, 256, 286, [&](TokenPair pair, int64_t) { merges.push_back(pair); });
    ASSERT_EQ(merges, learn_plainly(words, 30));

    const std::string word = random_text(random, {"a", "a", "b", "c"}, 60);
    TokenIds expected = byte_ids(word);
    int64_t id = 256;
    for (const TokenPair& pair : merges) expected = replace_pair(expected, pair, id++);
    ASSERT_EQ(merged(word, merges), expected) << word;
  }
}

TEST(TokenChain, OnlyAPairCanBeJoined) {
  TokenChain chain;
  chain.append({1, 2});
  chain.append({3});
  EXPECT_THROW(chain.join(1, 9), IndexError) << "Place 1 ends its word.";
  chain.join(0, 9);
  EXPECT_THROW(chain.join(1, 9), IndexError) << "Place 1 has been swallowed.";
  EXPECT_EQ(chain.tokens(), (TokenIds{9, 3}));
}

}  // namespace
}  // namespace gradus::test
