#include <numeric>
#include <practice/steady_sum.hpp>
#include <practice/thread_per_chunk.hpp>
#include <set>
#include <tests/meetings.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;
using practice::steady_sum;
using practice::thread_per_chunk;

namespace {

Bounds threaded_chunks(int64_t count, int64_t grain) {
  return chunks_of([&](ChunkFunction body) { thread_per_chunk(count, grain, body); });
}

Bounds loops_asked_for;  // the count and the grain of each

void forwards(int64_t count, int64_t grain, ChunkFunction body) {
  loops_asked_for.emplace_back(count, grain);
  slots::parallel_for.plain()(count, grain, body);
}

void backwards(int64_t count, int64_t grain, ChunkFunction body) {
  for (int64_t begin = (count - 1) / grain * grain; begin >= 0; begin -= grain) {
    body(begin, std::min(begin + grain, count));
  }
}

}  // namespace

TEST(ThreadPerChunk, EveryItemIsInOneChunk) {
  ASSERT_EQ(threaded_chunks(10, 4), (Bounds{{0, 4}, {4, 8}, {8, 10}}))
      << "The last chunk may be short. Does each thread have its own copy of its bounds?";
}

TEST(ThreadPerChunk, TheChunksRunAtOnceOnNewThreads) {
  const auto caller = std::this_thread::get_id();
  std::atomic<int> on_caller = 0;
  thread_per_chunk(3, 1,
                   [&](int64_t, int64_t) { on_caller += std::this_thread::get_id() == caller; });
  ASSERT_EQ(on_caller, 0) << "Start a thread for every chunk. The caller only waits.";

  Meeting meeting(3);
  thread_per_chunk(3, 1, [&](int64_t, int64_t) { meeting.attend(); });
  EXPECT_TRUE(meeting.took_place())
      << "Each chunk waited for the other two, in vain. Start all the threads before you join any.";
}

TEST(ThreadPerChunk, ItReturnsOnlyWhenAllHaveEnded) {
  static std::atomic<int> ended;  // a thread that was not joined would outlive a local
  ended = 0;
  static const auto dawdle = [](int64_t, int64_t) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ++ended;
  };
  thread_per_chunk(4, 1, dawdle);
  EXPECT_EQ(ended, 4) << "Join every thread.";
}

TEST(ThreadPerChunk, AnyItemsAreCoveredOnce) {
  for_random_cases(
      [](Generator& random) {
        const int64_t grain = random.integer(1, 50), count = random.integer(0, 8 * grain);
        EXPECT_TRUE(covers(threaded_chunks(count, grain), count, grain))
            << count << " items in chunks of " << grain << ". The last chunk may be short.";
      },
      20);
}

TEST(ThreadPerChunk, EveryChunkHasAThreadOfItsOwn) {
  for_random_cases(
      [](Generator& random) {
        const int64_t chunks = random.integer(2, 8), grain = random.integer(1, 1000);
        std::mutex mutex;
        std::set<std::thread::id> others;
        thread_per_chunk(chunks * grain, grain, [&](int64_t, int64_t) {
          const std::lock_guard lock(mutex);
          others.insert(std::this_thread::get_id());
        });
        others.erase(std::this_thread::get_id());
        EXPECT_EQ(std::ssize(others), chunks)
            << "Start a thread for every chunk of " << grain << ", before you join any.";
      },
      20);
}

TEST(SteadySum, SmallWholeNumbersAddUpExactly) {
  const ChunkRunner runner(forwards);
  EXPECT_EQ(steady_sum({}, 3), 0);
  EXPECT_EQ(steady_sum(std::vector<float>{1, 2, 3, 4, 5}, 2), 15)
      << "A short last chunk has a total too.";
}

TEST(SteadySum, TheCutsDependOnTheGrainAlone) {
  const ChunkRunner runner(forwards);
  for (const int count : {2, 3, 7}) {
    const Threads threads(count);
    loops_asked_for.clear();
    steady_sum(std::vector<float>(100, 1), 8);
    ASSERT_EQ(loops_asked_for, (Bounds{{100, 8}}))
        << "Call parallel_for once. Its chunks depend on the grain, and not on num_threads().";
  }
}

TEST(SteadySum, TheOrderInWhichChunksRunDoesNotMatter) {
  // As a float, 1e8 + 1 is 1e8. From the left these make 1, from the right 0, and in pairs 0.
  const std::vector<float> numbers = {1e8, 1, -1e8, 1};
  for (ChunkRunner::Function* order : {forwards, backwards}) {
    const ChunkRunner runner(order);
    SCOPED_TRACE(order == forwards ? "the chunks ran forwards" : "the chunks ran backwards");
    ASSERT_EQ(steady_sum(numbers, 1), 1)
        << "Give each chunk a total of its own, and add those afterwards from the left, as floats.";
    ASSERT_EQ(steady_sum(numbers, 2), 0) << "Each chunk starts from 0, and adds in floats.";
  }
}

TEST(SteadySum, EveryTotalIsAFloat) {
  const ChunkRunner runner(forwards);
  ASSERT_EQ(steady_sum(std::vector<float>(6, 0.25), 2), 1.5)
      << "std::accumulate adds in the type of its first value, and 0 is an int. Write 0.0F.";
  EXPECT_EQ(steady_sum(std::vector<float>{1e8, 1, -1e8, 1}, 4), 1)
      << "As a float, 1e8 + 1 is 1e8. Add up a chunk from the left, in a float and not a double.";
}

TEST(SteadySum, AnyRunOfWholeNumbersAddsUpExactly) {
  const ChunkRunner runner(forwards);
  for_random_cases([](Generator& random) {
    const int64_t first = random.integer(1, 1000), n = random.integer(1, 50),
                  grain = random.integer(1, 12);
    std::vector<float> numbers(n);
    std::iota(numbers.begin(), numbers.end(), static_cast<float>(first));
    EXPECT_EQ(steady_sum(numbers, grain), n * first + n * (n - 1) / 2)
        << n << " numbers from " << first << " on, in chunks of " << grain
        << ". A short last chunk has a total too.";
  });
}

TEST(SteadySum, AnyNumbersRoundAlikeInEitherOrder) {
  for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(20, 100), grain = random.integer(1, 8);
        SCOPED_TRACE(testing::Message() << count << " numbers from 1 to 2, in chunks of " << grain);
        std::vector<float> numbers(count);
        for (float& number : numbers) number = static_cast<float>(1 + random.uniform());
        const auto sum_with = [&](ChunkRunner::Function* order) {
          const ChunkRunner runner(order);
          return steady_sum(numbers, grain);
        };
        loops_asked_for.clear();
        const float total = sum_with(forwards);
        ASSERT_EQ(loops_asked_for, (Bounds{{count, grain}}))
            << "Call parallel_for once, with the grain.";
        EXPECT_NEAR(total, std::accumulate(numbers.begin(), numbers.end(), 0.0), 0.01)
            << "Is every total a float?";
        EXPECT_EQ(sum_with(backwards), total) << "Give each chunk a total of its own.";
      },
      100);
}
