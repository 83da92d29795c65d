// What ranks that are threads deliver, count and refuse.
#include <gradus/ranks.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// All that the error says, or nothing if the ranks finish.
std::string complaint_of(int count, FunctionRef<void(Ranks&)> program) {
  try {
    run_as_threads(count, program);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Messages, ThereAreFrom1To64Ranks) {
  const auto idle = [](Ranks&) {};
  for (const int count : {1, 64}) EXPECT_EQ(run_as_threads(count, idle), Ints(count, 0));
  for (const int count : {0, 65}) {
    EXPECT_TRUE(throws_with<ValueError>("1 to 64", [&] { return run_as_threads(count, idle); }));
  }
}

TEST(Messages, APeerIsAnotherRankThatExists) {
  for (const int peer : {-1, 1, 2}) {
    const auto program = [&](Ranks& ranks) {
      if (ranks.rank() == 1) ranks.send({}, peer);
    };
    EXPECT_EQ(complaint_of(2, program), "rank 1 of 2 cannot talk to rank " + std::to_string(peer));
  }
}

TEST(Messages, OneMustBeAsLongAsTheRoomForIt) {
  const auto program = [](Ranks& ranks) {
    std::vector<float> numbers(2 + ranks.rank());
    ranks.rank() == 0 ? ranks.send(numbers, 1) : ranks.receive(numbers, 0);
  };
  EXPECT_EQ(complaint_of(2, program), "a message of 2 numbers came where 3 were expected");
}

TEST(Messages, TwoSendsDoNotMeet) {
  EXPECT_EQ(complaint_of(2, [](Ranks& ranks) { ranks.send({}, 1 - ranks.rank()); }),
            "deadlock: no rank can go on\n  rank 0 waits to send to 1\n"
            "  rank 1 waits to send to 0");
}

TEST(Messages, OneGoesOnlyToARankThatWaitsForItsSender) {
  const auto program = [](Ranks& ranks) {
    if (ranks.rank() == 0) ranks.send({}, 1);
    if (ranks.rank() == 1) ranks.receive({}, 2);
  };
  EXPECT_EQ(complaint_of(3, program),
            "deadlock: no rank can go on\n  rank 0 waits to send to 1\n"
            "  rank 1 waits to receive from 2");
}

TEST(Messages, ARankThatWaitsForAFailedOneGoesNoFurther) {
  const auto program = [](Ranks& ranks) {
    if (ranks.rank() == 0) throw ValueError("the first");
    EXPECT_TRUE(throws_with<Error>("another rank failed", [&] { ranks.receive({}, 0); }));
    throw ValueError("the second");
  };
  EXPECT_EQ(complaint_of(2, program), "the first");
}

TEST(Messages, ABroadcastGoesFromAnyRootToEveryOther) {
  for (int root = 0; root < 3; ++root) {
    Ints expected(3, 0);
    expected[root] = 4;
    const auto program = [&](Ranks& ranks) {
      std::vector<float> numbers(2, static_cast<float>(ranks.rank()));
      ranks.broadcast(numbers, root);
      EXPECT_EQ(numbers, std::vector<float>(2, static_cast<float>(root)));
    };
    EXPECT_EQ(run_as_threads(3, program), expected);
  }
}

TEST(Stretches, TheyFollowOneAnotherAndDifferByAtMostOne) {
  std::vector<int64_t> found;
  for (int i = 0; i < 4; ++i) {
    const Stretch part = stretch_of(10, i, 4);
    found.insert(found.end(), {part.start, part.size});
  }
  EXPECT_EQ(found, (std::vector<int64_t>{0, 2, 2, 3, 5, 2, 7, 3}));
}

}  // namespace
}  // namespace gradus::test
