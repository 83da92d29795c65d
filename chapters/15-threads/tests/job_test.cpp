#include <future>
#include <gradus/job.hpp>
#include <tests/meetings.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

// Calls `work` on so many threads at once. What they throw, a todo() included, is thrown here.
void on_threads(int count, FunctionRef<void()> work) {
  std::vector<std::future<void>> running;
  for (int i = 0; i < count; ++i) running.push_back(std::async(std::launch::async, work));
  for (std::future<void>& one : running) one.get();
}

Bounds job_chunks(int64_t count, int64_t grain, int threads) {
  return chunks_of([&](ChunkFunction body) {
    detail::Job job(count, grain, body);
    on_threads(threads, [&] { job.work(); });
    job.rethrow();
  });
}

}  // namespace

TEST(Jobs, OneThreadDoesEveryChunk) {
  ASSERT_EQ(job_chunks(10, 4, 1), (Bounds{{0, 4}, {4, 8}, {8, 10}}))
      << "Chunk number c begins at c * grain_, and the last chunk may be short.";
  EXPECT_EQ(job_chunks(8, 4, 1), (Bounds{{0, 4}, {4, 8}})) << "No chunk is empty.";
}

TEST(Jobs, SeveralThreadsDoEachChunkOnce) {
  for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(1, 200), grain = random.integer(1, 20);
        EXPECT_TRUE(covers(job_chunks(count, grain, 3), count, grain))
            << count << " items in chunks of " << grain << ". The last chunk may be short.";
      },
      20);
}

TEST(Jobs, NoTwoThreadsTakeTheSameChunk) {
  std::vector<std::atomic<int>> visits(200'000);
  Meeting start(2);
  const auto visit = [&](int64_t begin, int64_t) { ++visits.at(begin); };
  detail::Job job(std::ssize(visits), 1, visit);
  on_threads(2, [&] {
    start.attend();
    job.work();
  });
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), std::ssize(visits))
      << "Reading next_ and raising it must be one step, or another thread can come between them.";
}

TEST(Jobs, ASlowChunkHoldsUpNoOther) {
  std::atomic<int> done = 0;
  bool overtaken = false;
  const auto body = [&](int64_t begin, int64_t) {
    if (begin == 0) overtaken = eventually([&] { return done == 9; });
    ++done;
  };
  detail::Job job(10, 1, body);
  on_threads(2, [&] { job.work(); });
  EXPECT_TRUE(overtaken) << "Take one chunk at a time, and hold no lock while it runs.";
}

TEST(Jobs, AFailureEndsTheJobAndIsKept) {
  int begun = 0;
  const auto body = [&](int64_t begin, int64_t) {
    ++begun;
    if (begin == 2) throw 42;  // not every exception is a std::exception
  };
  detail::Job job(10, 1, body);
  try {
    job.work();
    job.work();  // as a worker would who came late
  } catch (int) {
    FAIL() << "Nothing may be thrown from work(). Use catch (...).";
  }
  EXPECT_EQ(begun, 3) << "Once a chunk has thrown, no more may be taken, by any thread.";
  EXPECT_THROW(job.rethrow(), int) << "Keep std::current_exception() in failure_.";
}

TEST(Jobs, TheEarliestChunksFailureIsKeptWheneverItComes) {
  for (const int64_t slower : {0, 1}) {
    SCOPED_TRACE("chunk " + std::to_string(slower) + " threw after the other");
    Meeting both(2);
    std::atomic<int> returned = 0;
    const auto body = [&](int64_t begin, int64_t) {
      both.attend();
      if (begin == slower) eventually([&] { return returned > 0; });
      throw ValueError("chunk {}", begin);
    };
    detail::Job job(2, 1, body);
    on_threads(2, [&] {
      job.work();
      ++returned;
    });
    ASSERT_TRUE(throws_with<ValueError>("chunk 0", [&] { job.rethrow(); }))
        << "Keep the failure of the chunk with the lowest number: not the first to throw, nor the "
           "last.";
  }
}

TEST(Jobs, TheCountMayBeTheLargestInt64) {
  const int64_t count = std::numeric_limits<int64_t>::max(), grain = count / 2 + 2;
  EXPECT_EQ(job_chunks(count, grain, 1), (Bounds{{0, grain}, {grain, count}}))
      << "begin + grain_ overflows here. Add the smaller of grain_ and what is left.";
}

TEST(Jobs, AFailureInAnyChunkEndsTheJob) {
  for_random_cases(
      [](Generator& random) {
        const int64_t grain = random.integer(1, 100), failing = random.integer(0, 20);
        int64_t begun = 0;
        const auto body = [&](int64_t begin, int64_t) {
          ++begun;
          if (begin == failing * grain) throw ValueError("a failure");
        };
        detail::Job job(30 * grain, grain, body);
        job.work();
        EXPECT_EQ(begun, failing + 1) << "Chunk " << failing << " threw, so no more may be taken.";
        EXPECT_THROW(job.rethrow(), ValueError) << "Keep std::current_exception() in failure_.";
      },
      20);
}

TEST(Jobs, OfManyFailuresTheEarliestIsKept) {
  for_random_cases(
      [](Generator& random) {
        const int64_t grain = random.integer(1, 100), first = random.integer(0, 20) * grain;
        const auto body = [&](int64_t begin, int64_t) {
          if (begin == first) std::this_thread::sleep_for(std::chrono::milliseconds(2));
          if (begin >= first) throw ValueError("from item {} on", begin);
        };
        detail::Job job(30 * grain, grain, body);
        on_threads(3, [&] { job.work(); });
        EXPECT_TRUE(throws_with<ValueError>("from item " + std::to_string(first) + " on", [&] {
          job.rethrow();
        })) << "Keep the failure of the chunk with the lowest number, and not the first to throw.";
      },
      20);
}
