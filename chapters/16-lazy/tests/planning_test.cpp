#include <map>
#include <numeric>
#include <tests/watching_work.hpp>

namespace gradus::test {
namespace {

using detail::can_fuse;
using detail::Pass;

TEST(CanFuse, APendingElementwiseResultFusesIntoAPassOfItsShape) {
  const Scope scope = lazy();
  const Array y = ones({2, 3}).T() + 1;
  EXPECT_TRUE(can_fuse(y, {3, 2})) << "How the work reads its own inputs does not matter.";
  EXPECT_TRUE(is_pending(y)) << "Asking must not compute anything.";
}

TEST(CanFuse, NumbersInMemoryAreNoStep) {
  EXPECT_FALSE(can_fuse(ones({2, 3}), {2, 3})) << "deferred_in gives null: there is no work.";
}

TEST(CanFuse, OnlyElementwiseWorkFuses) {
  const Scope scope = lazy();
  EXPECT_FALSE(can_fuse(matmul(ones({2, 2}), ones({2, 2})), {2, 2}))
      << "A product has no inner loop to call on a block. Look at the work's `loop`.";
}

TEST(CanFuse, ATransposedSquareHasTheRightShapeInTheWrongOrder) {
  const Scope scope = lazy();
  const Array y = ones({3, 3}) + 1;
  EXPECT_FALSE(can_fuse(y.T(), {3, 3})) << "The shapes agree, but is the view contiguous?";
  EXPECT_TRUE(can_fuse(y.T().T(), {3, 3})) << "This view reads the result in its own order.";
}

TEST(CanFuse, APartOfAResultDoesNotFuse) {
  const Scope scope = lazy();
  const Array y = ones({2, 3}) + 1;
  EXPECT_FALSE(can_fuse(y[1], {3})) << "The view has the pass's shape, but the work has another.";
  EXPECT_FALSE(can_fuse(y[1], {2, 3}))
      << "The work has the pass's shape, but the view has another.";
}

TEST(CanFuse, ABroadcastResultIsComputedOnceBeforehand) {
  const Scope scope = lazy();
  const Array row = ones({3}) + 1;
  EXPECT_FALSE(can_fuse(row, {4, 3})) << "Each element would be computed four times.";
  EXPECT_FALSE(can_fuse(broadcast_to(row, {4, 3}), {4, 3})) << "The same, through a view.";
}

// Calls `check(x, y)` for any view x [B, N, N] and the pending y = x + 1, which must fuse.
void for_random_sums(const auto& check) {
  for_random_cases(
      [&](Generator& random) {
        const int64_t side = random.integer(2, 12);
        const Array x = random_view(random, {random.integer(2, 30), side, side});
        SCOPED_TRACE("y = x + 1, where x has " + layout(x));
        const Scope scope = lazy();
        const Array y = x + 1;
        ASSERT_TRUE(can_fuse(y, y.shape())) << "How the work reads its own inputs does not matter.";
        check(x, y);
      },
      20);
}

TEST(CanFuse, OfAnyShapeOnlyElementwiseWorkFuses) {
  for_random_sums([](const Array& x, const Array& y) {
    EXPECT_FALSE(can_fuse(x, x.shape())) << "x is in memory, so deferred_in gives null.";
    EXPECT_FALSE(can_fuse(matmul(y, y), y.shape())) << "A product has no inner loop.";
  });
}

TEST(CanFuse, OfAnyShapeOnlyAViewInOrderFuses) {
  for_random_sums([](const Array& /*x*/, const Array& y) {
    EXPECT_FALSE(can_fuse(y.T(), y.shape())) << "y.T() has y's shape, but is the view contiguous?";
    EXPECT_TRUE(can_fuse(y.T().T(), y.shape())) << "y.T().T() reads y in its own order.";
  });
}

TEST(CanFuse, OfAnyShapeOnlyTheWholeFuses) {
  for_random_sums([](const Array& /*x*/, const Array& y) {
    EXPECT_FALSE(can_fuse(y[0], y[0].shape()))
        << "y[0] has the pass's shape, but the work has another.";
    EXPECT_FALSE(can_fuse(y[0], y.shape()))
        << "The work has the pass's shape, but y[0] has another.";
  });
}

// A pass whose steps read these values, and do nothing.
Pass pass_of(int inputs, const std::vector<SmallVector<int, 3>>& operands) {
  Pass pass{std::vector<Array>(inputs), {}};
  for (const auto& read : operands) pass.steps.push_back({nullptr, read});
  return pass;
}

TEST(ShareBlocks, TheLastStepNeedsNoBlock) {
  EXPECT_EQ(detail::share_blocks(pass_of(1, {{0}})), std::vector<int>{})
      << "The last step writes straight to the result.";
}

TEST(ShareBlocks, AStepDoesNotWriteToABlockThatItReads) {
  EXPECT_EQ(detail::share_blocks(pass_of(1, {{0}, {1}, {2}})), (std::vector{0, 1}))
      << "A block is still busy during the step that last reads it.";
}

TEST(ShareBlocks, AChainTakesTurnsWithTwoBlocks) {
  EXPECT_EQ(detail::share_blocks(pass_of(2, {{0, 1}, {2}, {3}, {4}, {5}, {6}})),
            (std::vector{0, 1, 0, 1, 0}))
      << "Use the lowest free block again. Step s gives value number inputs + s.";
}

TEST(ShareBlocks, AValueThatIsReadAgainKeepsItsBlock) {
  EXPECT_EQ(detail::share_blocks(pass_of(1, {{0}, {1}, {2}, {3}, {1, 4}})),
            (std::vector{0, 1, 2, 1}))
      << "A block is busy until its last reader, not its first.";
}

TEST(ShareBlocks, OfSeveralFreeBlocksTheLowestIsTaken) {
  for (const SmallVector<int, 3>& both : {SmallVector<int, 3>{1, 2}, SmallVector<int, 3>{2, 1}}) {
    EXPECT_EQ(detail::share_blocks(pass_of(1, {{0}, {0}, both, {3}, {4}})),
              (std::vector{0, 1, 2, 0}))
        << "Step 2 frees blocks 0 and 1. Take the lowest, whichever was freed first.";
  }
}

TEST(ShareBlocks, AnyChainNeedsOnlyTwoBlocks) {
  for_random_cases(
      [](Generator& random) {
        const auto inputs = static_cast<int>(random.integer(1, 9));
        std::vector<SmallVector<int, 3>> operands(random.integer(4, 30));
        std::vector<int> turns;
        for (int s = 0; s < std::ssize(operands); ++s) {
          operands[s] = {inputs + s - 1, static_cast<int>(random.integer(0, inputs))};
          if (s > 0) turns.push_back((s - 1) % 2);
        }
        EXPECT_EQ(detail::share_blocks(pass_of(inputs, operands)), turns)
            << "Each step reads the one before, and one of " << inputs
            << " inputs. Use the lowest free block again.";
      },
      30);
}

TEST(ShareBlocks, AStepTakesTheLowestBlockThatOverwritesNoOperand) {
  for_random_cases([](Generator& random) {
    const auto inputs = static_cast<int>(random.integer(1, 4));
    std::vector<SmallVector<int, 3>> operands(random.integer(1, 12));
    for (int s = 0; s < std::ssize(operands); ++s) {
      operands[s] = {inputs + s - 1, static_cast<int>(random.integer(0, inputs + s))};
    }
    SCOPED_TRACE(testing::Message()
                 << inputs << " inputs, and steps that read " << testing::PrintToString(operands));
    const std::vector<int> block_of = detail::share_blocks(pass_of(inputs, operands));
    ASSERT_EQ(block_of.size(), operands.size() - 1) << "One block for each step but the last.";
    std::map<int, int> value_in;
    for (int s = 0; s < std::ssize(block_of); ++s) {
      const auto is_busy = [&](int block) {
        const auto reads = [&](const auto& step) {
          return step[0] == value_in[block] || step[1] == value_in[block];
        };
        return value_in.contains(block) && std::any_of(operands.begin() + s, operands.end(), reads);
      };
      ASSERT_FALSE(is_busy(block_of[s])) << "Step " << s << " overwrites what is still to be read.";
      for (int lower = 0; lower < block_of[s]; ++lower) {
        ASSERT_TRUE(is_busy(lower)) << "Block " << lower << " is free for step " << s << '.';
      }
      value_in[block_of[s]] = inputs + s;
    }
  });
}

// Work that cannot be fused: the sum of `inputs`. It calls `on_run` when it runs.
Array unfusable(const std::vector<Array>& inputs, const std::function<void()>& on_run) {
  const auto whole = [on_run](const std::vector<Array>& in) {
    on_run();
    return std::accumulate(in.begin(), in.end(), zeros({}), std::plus());
  };
  return detail::defer({"total", inputs, {}, float32, nullptr, whole});
}

TEST(PreparePass, EveryInputIsInMemoryAfterwardsButNoStepIs) {
  const Scope scope = lazy();
  const Array a = unfusable({ones({})}, [] {}), b = unfusable({ones({}), ones({})}, [] {});
  const Array step = a * 10, y = step + b;
  const Pass pass = detail::prepare_pass(*detail::deferred_in(y));
  EXPECT_FALSE(is_pending(a) || is_pending(b)) << "Compute every input that is waiting.";
  EXPECT_TRUE(is_pending(step)) << "Go by the inputs of the pass, not those of the work.";
  EXPECT_EQ(pass.steps.size(), 2U) << "Return the pass of `work` itself.";
  EXPECT_EQ(y.item(), 12);
}

TEST(PreparePass, ThePlanIsMadeAgainOnceItsInputsAreComputed) {
  const Scope scope = lazy();
  const Array step = unfusable({}, [] {}) + 1;
  const Array y = step * unfusable({step}, [] {});
  EXPECT_EQ(detail::prepare_pass(*detail::deferred_in(y)).steps.size(), 1U)
      << "Computing an input computed a step too, and its work is gone. Plan again at the end.";
}

TEST(PreparePass, WorkThatTwoPassesWaitForIsDoneOnce) {
  int runs = 0;
  Array x = ones({});
  for (int i = 0; i < 10; ++i) x = unfusable({x, x}, [&] { ++runs; });
  EXPECT_EQ(x.item(), 1024);
  EXPECT_EQ(runs, 10) << "An array may have been computed since it was put on the stack.";
}

TEST(PreparePass, ALongerChainTakesNoMoreOfTheCallStack) {
  std::set<uintptr_t> depths;
  const auto note_depth = [&] {
    depths.insert(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  };
  Array x = ones({});
  for (int i = 0; i < 200; ++i) x = unfusable({x}, note_depth);
  ASSERT_EQ(x.item(), 1);
  EXPECT_LT(depths.size(), 10U) << "Each link ran deeper in the call stack than the next. Keep a "
                                   "stack of your own, and realize only what waits for nothing.";
}

TEST(PreparePass, AnyWebOfWorkIsComputedOnceEach) {
  const Scope scope = lazy();
  for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(1, 13);
        SCOPED_TRACE(std::to_string(count) + " sums, each of the one before and an earlier one");
        int64_t runs = 0;
        Ints values = {random.integer(1, 100)};
        std::vector<Array> web = {full({}, values[0], float32)};
        for (int64_t i = 1; i <= count; ++i) {
          const int64_t other = random.integer(0, i);
          web.push_back(unfusable({web[other], web.back()}, [&] { ++runs; }));
          values.push_back(values[other] + values.back());
        }
        const Array y = web.back() * 2 + 1;
        EXPECT_EQ(detail::prepare_pass(*detail::deferred_in(y)).steps.size(), 2U)
            << "Return the pass of `work` itself.";
        ASSERT_EQ(runs, count) << "Compute every input that is waiting, and theirs, each once.";
        EXPECT_EQ(y.item(), 2 * values.back() + 1);
      },
      30);
}

TEST(PreparePass, AChainOfAnyLengthStaysShallow) {
  for_random_cases(
      [](Generator& random) {
        const int64_t length = random.integer(20, 100);
        std::multiset<uintptr_t> depths;
        const auto note_depth = [&] {
          depths.insert(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
        };
        Array x = full({}, random.normal(), float32);
        for (int64_t i = 0; i <= length; ++i) x = unfusable({x}, note_depth);
        detail::prepare_pass(*detail::deferred_in(x));
        ASSERT_EQ(std::ssize(depths), length) << "Compute every link of the chain but the last.";
        EXPECT_LT(std::set(depths.begin(), depths.end()).size(), 10U)
            << "Each of " << length
            << " links ran deeper in the call stack than the next. Keep a stack of your own.";
      },
      10);
}

TEST(PlanText, ShowsPassesInOrderAndComputesNothing) {
  const Scope scope = lazy();
  const Array y = exp(matmul(ones({2, 3}), ones({3, 4})) * 2);
  EXPECT_EQ(plan_text(y),
            "pass 1: float32 [2, 4]\n  x2 = matmul(x0, x1)\n"
            "pass 2: float32 [2, 4]\n  t0 = mul(x2, 2)\n  x3 = exp(t0)\n");
  EXPECT_TRUE(is_pending(y));
  EXPECT_EQ(plan_text(y.realize()), "nothing to compute\n");
}

TEST(PlanText, AStepThatAnEarlierPassComputesIsNotShownTwice) {
  const Scope scope = lazy();
  const Array e = exp(ones({3}));
  EXPECT_EQ(plan_text(e / sum_to(e, {1})),
            "pass 1: float32 [3]\n  x1 = exp(x0)\npass 2: float32 [1]\n  x2 = sum(x1)\n"
            "pass 3: float32 [3]\n  x3 = div(x1, x2)\n");
}

}  // namespace
}  // namespace gradus::test
