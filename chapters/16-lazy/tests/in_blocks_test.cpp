#include <numeric>
#include <practice/in_blocks.hpp>
#include <set>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// Runs a chain whose step s doubles and adds s, on 0, 1, 2, ..., and notes every call.
struct ChainRun {
  struct Call {
    int step;
    const float* in;
    float* out;
    int64_t count;
  };

  // The spare room at the ends lets a block that is too long be reported.
  ChainRun(int length, int64_t size, int64_t block) : in(size + block), out(size + block, -1) {
    std::iota(in.begin(), in.end(), 0.0F);
    std::vector<practice::Step> steps(length);
    for (int s = 0; s < length; ++s) {
      steps[s] = [this, s](const float* from, float* to, int64_t count) {
        calls.push_back({s, from, to, count});
        for (int64_t i = 0; i < count; ++i) to[i] = 2 * from[i] + static_cast<float>(s);
      };
    }
    practice::run_in_blocks(steps, std::span(in).first(size), std::span(out).first(size), block);
  }

  std::vector<float> in, out;
  std::vector<Call> calls;
};

TEST(InBlocks, OneBlockGoesThroughEveryStepBeforeTheNextBegins) {
  const ChainRun run(2, 10, 4);
  std::vector<int64_t> steps, counts;
  for (const ChainRun::Call& call : run.calls) {
    steps.push_back(call.step);
    counts.push_back(call.count);
  }
  EXPECT_EQ(steps, (std::vector<int64_t>{0, 1, 0, 1, 0, 1})) << "The loop over blocks is outside.";
  EXPECT_EQ(counts, (std::vector<int64_t>{4, 4, 4, 4, 2, 2})) << "The last block may be shorter.";
}

TEST(InBlocks, TheStepsTakeTurnsWithTwoBlocksOfScratch) {
  const ChainRun run(5, 12, 4);
  std::set<float*> scratch;
  for (const ChainRun::Call& call : run.calls) {
    ASSERT_NE(call.in, call.out) << "A step must not write where it reads. Take turns.";
    if (call.step < 4) scratch.insert(call.out);
  }
  EXPECT_EQ(scratch.size(), 2U) << "The same two blocks should serve throughout.";
  ASSERT_EQ(run.calls.size(), 15U);
  EXPECT_EQ(run.calls[5].in, run.in.data() + 4) << "The first step reads its block of `in`.";
  EXPECT_EQ(run.calls[9].out, run.out.data() + 4) << "The last step writes its block of `out`.";
}

TEST(InBlocks, TheResultsDoNotDependOnTheBlockLength) {
  for_random_cases([](Generator& random) {
    const auto length = static_cast<int>(random.integer(1, 7));
    const int64_t size = random.integer(0, 30), block = random.integer(1, 12);
    SCOPED_TRACE(testing::Message() << length << " steps, " << size << " in blocks of " << block);
    const ChainRun run(length, size, block);
    for (int64_t i = 0; i < size; ++i) ASSERT_EQ(run.out[i], ((i + 1) << length) - length - 1);
    EXPECT_EQ(run.out[size], -1) << "The last block may be shorter.";
  });
}

TEST(InBlocks, AnyChainTakesOneBlockAtATime) {
  for_random_cases(
      [](Generator& random) {
        const auto length = static_cast<int>(random.integer(2, 7));
        const int64_t block = random.integer(1, 30), blocks = random.integer(2, 9);
        SCOPED_TRACE(testing::Message()
                     << length << " steps, " << blocks << " blocks of " << block);
        const ChainRun run(length, blocks * block, block);
        ASSERT_EQ(std::ssize(run.calls), blocks * length) << "Call each step once for each block.";
        for (int i = 0; i < blocks * length; ++i) {
          ASSERT_EQ(run.calls[i].step, i % length) << "The loop over blocks is outside.";
          ASSERT_NE(run.calls[i].in, run.calls[i].out) << "A step must not write where it reads.";
        }
      },
      50);
}

TEST(InBlocks, BadArgumentsAreRefused) {
  EXPECT_TRUE(throws_with<ValueError>("at least one step", [] { return ChainRun(0, 4, 2); }));
  EXPECT_TRUE(throws_with<ValueError>("cannot hold 0", [] { return ChainRun(1, 4, 0); }));
}

}  // namespace
}  // namespace gradus::test
