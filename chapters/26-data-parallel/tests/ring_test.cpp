#include <gradus/ops.hpp>
#include <gradus/ranks.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

using RankWork = FunctionRef<void(Ranks&, std::span<float>)>;

// Each rank works on its own row of a copy.
Array after(const Array& rows, RankWork work, std::vector<int64_t>* sent = nullptr) {
  Array result = rows.to(float32).copy();
  float* first = result.write<float>();
  const auto width = static_cast<size_t>(rows.size(1));
  const auto counts = run_as_threads(static_cast<int>(rows.size(0)), [&](Ranks& ranks) {
    work(ranks, {first + ranks.rank() * width, width});
  });
  if (sent != nullptr) *sent = counts;
  return result;
}

void pass_row(Ranks& ranks, std::span<float> row) {
  const std::vector<float> out(row.begin(), row.end());
  pass_round(ranks, out, row);
}

TEST(PassRound, TwoRanksSwap) {
  if_stopped(
      "A send waits for its receive, so not everyone can send first. Nor can all receive. And the "
      "rank before 0 is the last.");
  EXPECT_SAME(after(array({{1, 2}, {3, 4}}), pass_row), {{3, 4}, {1, 2}});
}

TEST(PassRound, EachGetsWhatTheOneBeforeItHad) {
  if_stopped("Before rank 0 comes the last. In C++, -1 % 3 is -1.");
  EXPECT_SAME(after(array({{10}, {11}, {12}}), pass_row), {{12}, {10}, {11}})
      << "Send to the next rank, and receive from the one before.";
}

TEST(PassRound, HalfOfTheRanksSendFirst) {
  struct Noting : Ranks {
    int rank() const override { return number; }
    int count() const override { return 8; }
    void send(std::span<const float> /*numbers*/, int /*to*/) override { events += 's'; }
    void receive(std::span<float> /*numbers*/, int /*from*/) override { events += 'r'; }
    int number = 0;
    std::string events;
  } ranks;
  for (; ranks.number < 8; ++ranks.number) pass_round(ranks, {}, {});
  EXPECT_TRUE(ranks.events == "srrssrrssrrssrrs" || ranks.events == "rssrrssrrssrrssr")
      << "Neighbours must do the two things in opposite orders, or the messages go one at a time.";
}

TEST(PassRound, AnyNumberOfRanks) {
  for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(2, 8);
        const Array rows =
            generate({count, 2}, float32, cpu, [&](int64_t) { return random.uniform(); });
        const Array passed = after(rows, pass_row);
        EXPECT_SAME(passed[slice(1, count)], rows[slice(0, count - 1)]);
        EXPECT_SAME(passed[0], rows[-1]);
      },
      20);
}

TEST(Ring, EveryRankEndsWithTheSums) {
  const Array rows = array({{1, 2, 3}, {10, 20, 30}, {100, 200, 300}});
  EXPECT_SAME(after(rows, ring_all_reduce), broadcast_to(array({111, 222, 333}), {3, 3}))
      << "The digits show whose numbers are in each sum. At each step, pass on the stretch that "
         "arrived at the step before. The first loop adds, and the second overwrites.";
}

TEST(Ring, OneRankHasItsSumsAlready) {
  EXPECT_SAME(after(array({{1, 2}}), ring_all_reduce), {{1, 2}});
}

TEST(Ring, StretchesMayDifferInLength) {
  if_stopped("Make room for the stretch that arrives, which may be longer than the one you send.");
  EXPECT_SAME(after(ones({3, 4}), ring_all_reduce), full({3, 4}, 3));
  EXPECT_SAME(after(ones({4, 1}), ring_all_reduce), full({4, 1}, 4));
}

TEST(Ring, NoRankSendsMoreThanTwiceWhatItHas) {
  std::vector<int64_t> sent;
  after(ones({5, 100}), ring_all_reduce, &sent);
  EXPECT_EQ(sent, std::vector<int64_t>(5, 160)) << "Each message is one stretch, not all of them.";
}

TEST(Ring, AnyRanksGetTheSameBits) {
  for_random_cases(
      [](Generator& random) {
        const Shape shape = {random.integer(1, 7), random.integer(0, 20)};
        const Array rows = generate(shape, float32, cpu, [&](int64_t) { return random.normal(); });
        const Array sums = after(rows, ring_all_reduce);
        EXPECT_CLOSE(sums[0], sum_to(rows, {shape[1]}), 1e-5);
        EXPECT_SAME(sums, broadcast_to(sums[0], shape));
      },
      20);
}

TEST(ThreadRanks, AnErrorOnOneRankStopsThemAll) {
  EXPECT_TRUE(throws_with<ValueError>("bad luck", [] {
    return after(ones({3, 1}), [](Ranks& ranks, std::span<float> row) {
      if (ranks.rank() == 2) throw ValueError("bad luck");
      ranks.all_reduce(row);
    });
  }));
}

TEST(ThreadRanks, WaitingForOneThatHasFinishedIsADeadlock) {
  EXPECT_TRUE(throws_with<Error>("rank 1 waits to receive from 0", [] {
    return after(ones({2, 1}), [](Ranks& ranks, std::span<float> row) {
      if (ranks.rank() == 1) ranks.receive(row, 0);
    });
  }));
}

}  // namespace
}  // namespace gradus::test
