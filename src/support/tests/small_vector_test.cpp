#include <gtest/gtest.h>

#include <gradus/small_vector.hpp>
#include <memory>
#include <random>
#include <tests/seed.hpp>

namespace gradus {
namespace {

using Three = SmallVector<int, 3>;

std::vector<int> items(const Three& list) { return {list.begin(), list.end()}; }

TEST(SmallVector, IsBuiltLikeAVector) {
  EXPECT_TRUE(Three().empty());
  EXPECT_EQ(items({2, 7}), std::vector({2, 7}));
  EXPECT_EQ(items(Three(4, 7)), std::vector({7, 7, 7, 7}));
  const Three list = std::vector{1, 2, 3, 4, 5};
  EXPECT_EQ(list.front(), 1);
  EXPECT_EQ(list[3], 4);
  EXPECT_EQ(list.back(), 5);
}

TEST(SmallVector, AShortListLiesInsideTheObject) {
  const Three list = {1, 2, 3};
  const std::less<const void*> before;
  EXPECT_TRUE(!before(list.data(), &list) && before(list.data(), &list + 1));
}

TEST(SmallVector, EqualityIgnoresWhereTheItemsAre) {
  Three spilled = {1, 2, 3, 4};
  EXPECT_NE(spilled, Three({1, 2, 3}));
  spilled.pop_back();
  EXPECT_EQ(spilled, Three({1, 2, 3}));
  EXPECT_NE(spilled, Three({1, 2, 4}));
}

TEST(SmallVector, ItsOwnItemCanBePushedAsItSpills) {
  SmallVector<std::string, 1> words = {"again"};
  words.push_back(words[0]);
  EXPECT_EQ(words[0] + words[1], "againagain");
}

TEST(SmallVector, ARemovedItemIsReleasedAtOnce) {
  const auto item = std::make_shared<int>();
  for (const long count : {2, 5}) {
    SmallVector<std::shared_ptr<int>, 3> list(count, item);
    list.pop_back();
    EXPECT_EQ(item.use_count(), count);
    list.clear();
    EXPECT_EQ(item.use_count(), 1);
  }
}

TEST(SmallVector, AnyEditsGiveWhatAVectorGives) {
  std::mt19937_64 random(test::seed());
  Three list;
  std::vector<int> expected;
  for (int step = 0; step < 2000; ++step) {
    const Three copy = list;
    const std::vector<int> copied = expected;
    const size_t place = random() % (expected.size() + 1);
    if (random() % 7 >= expected.size()) {
      list.insert(list.begin() + place, step);
      expected.insert(expected.begin() + place, step);
    } else if (place < expected.size()) {
      list.erase(list.begin() + place);
      expected.erase(expected.begin() + place);
    }
    ASSERT_EQ(items(list), expected) << "Step " << step << " of seed " << test::seed() << ".";
    ASSERT_EQ(items(copy), copied) << "A copy must not change with its original.";
  }
}

// Every line compiles for a std::vector, so it must for a list that is said to work like one.
template <class List>
std::vector<int> after_a_learners_edits() {
  List list(2);
  list.reserve(9);
  list.at(1) = 5;
  list.front() = list.emplace_back(7) + 1;
  const List reversed(list.rbegin(), list.rend());
  list.insert(list.cbegin() + 1, reversed.begin(), reversed.end());
  *list.insert(list.end(), 2, 9) = 4;
  *list.erase(list.begin(), list.begin() + 2) += 10;
  list.resize(8);
  List other;
  other.assign(1, 3);
  other.swap(list);
  other.push_back(list.back());
  EXPECT_THROW(static_cast<void>(list.at(1)), std::out_of_range);
  return {other.begin(), other.end()};
}

TEST(SmallVector, HasTheMembersThatAVectorHas) {
  EXPECT_EQ(after_a_learners_edits<Three>(), after_a_learners_edits<std::vector<int>>());
}

}  // namespace
}  // namespace gradus
