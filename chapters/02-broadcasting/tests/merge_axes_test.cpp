#include <gradus/loop.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus::test {
namespace {

std::string text(const LoopPlan& plan) {
  std::string result = "shape " + to_string(plan.shape) + ", strides";
  for (const Strides& strides : plan.strides) result += " " + to_string(strides);
  return result;
}

std::string merged(const Shape& shape, std::initializer_list<Strides> strides) {
  return text(merge_axes({shape, strides}));
}

// The offsets that operand `k` visits, in order.
std::vector<int64_t> walk(const LoopPlan& plan, size_t k) {
  std::vector<int64_t> offsets;
  for (const Ints& index : every_index(plan.shape)) {
    offsets.push_back(offset_of(index, plan.strides[k]));
  }
  return offsets;
}

TEST(MergeAxes, AContiguousWalkBecomesOneRun) {
  EXPECT_EQ(merged({2, 3}, {{3, 1}}), "shape [6], strides [1]")
      << "[2, 3] by [3, 1]: the extents multiply, and the inner stride stays.";
  EXPECT_EQ(merged({2, 3, 4}, {{12, 4, 1}}), "shape [24], strides [1]")
      << "[2, 3, 4] by [12, 4, 1]: a merged axis can merge again.";
}

TEST(MergeAxes, AGapOrATransposeKeepsAxesApart) {
  EXPECT_EQ(merged({2, 3, 4}, {{20, 4, 1}}), "shape [2, 12], strides [20, 1]")
      << "[2, 3, 4] by [20, 4, 1]: there is a gap after each block of 12.";
  EXPECT_EQ(merged({2, 3, 4}, {{15, 5, 1}}), "shape [6, 4], strides [5, 1]")
      << "[2, 3, 4] by [15, 5, 1]: outer axes can merge though the innermost cannot.";
  EXPECT_EQ(merged({3, 2}, {{1, 3}}), "shape [3, 2], strides [1, 3]")
      << "[3, 2] by [1, 3]: merging these would change the order of the walk.";
}

TEST(MergeAxes, EvenStepsNeedNotBeStepsOfOne) {
  EXPECT_EQ(merged({2, 3}, {{6, 2}}), "shape [6], strides [2]") << "[2, 3] by [6, 2].";
  EXPECT_EQ(merged({2, 3}, {{-3, -1}}), "shape [6], strides [-1]") << "[2, 3] by [-3, -1].";
  EXPECT_EQ(merged({2, 3}, {{0, 0}}), "shape [6], strides [0]") << "[2, 3] by [0, 0].";
}

TEST(MergeAxes, EveryOperandMustAgree) {
  EXPECT_EQ(merged({2, 3}, {{3, 1}, {0, 1}, {3, 1}}), "shape [2, 3], strides [3, 1] [0, 1] [3, 1]")
      << "The middle operand starts each row afresh, so nobody may merge.";
  EXPECT_EQ(merged({2, 3, 4}, {{12, 4, 1}, {0, 0, 1}}), "shape [6, 4], strides [4, 1] [0, 1]")
      << "[2, 3, 4] by [12, 4, 1] and [0, 0, 1]: both step evenly through the first two axes.";
}

TEST(MergeAxes, AxesOfExtentOneGo) {
  EXPECT_EQ(merged({2, 1, 3}, {{3, 99, 1}}), "shape [6], strides [1]")
      << "[2, 1, 3] by [3, 99, 1]: the 99 is never used, and must not keep its neighbours apart.";
  EXPECT_EQ(merged({1, 5, 1}, {{9, 2, 7}}), "shape [5], strides [2]") << "[1, 5, 1] by [9, 2, 7].";
  EXPECT_EQ(merged({1, 1}, {{1, 1}}), "shape [], strides []") << "One element needs no axes.";
  EXPECT_EQ(merged({}, {Strides()}), "shape [], strides []")
      << "There may be no axes to start with.";
}

TEST(MergeAxes, AnEmptyWalkStaysEmpty) {
  EXPECT_EQ(numel(merge_axes({{2, 0, 3}, {Strides{0, 3, 1}}}).shape), 0)
      << "Shape [2, 0, 3] has no elements. Only an extent of exactly 1 may be dropped.";
}

// A plan with nothing to merge: between each two axes, one of the operands leaves a gap.
LoopPlan random_plan_with_gaps(Generator& random, int64_t operands) {
  LoopPlan plan{Shape(random.integer(1, 4), 0), {}};
  for (int64_t& extent : plan.shape) extent = 2 * random.integer(1, 10);
  for (int64_t k = 0; k < operands; ++k)
    plan.strides.push_back(Strides(plan.shape.size(), random.integer(-9, 10)));
  for (int64_t axis = std::ssize(plan.shape) - 1; axis > 0; --axis) {
    for (Strides& strides : plan.strides) strides[axis - 1] = strides[axis] * plan.shape[axis];
    plan.strides[random.integer(0, operands)][axis - 1] += random.integer(1, 9);
  }
  return plan;
}

// The same walk, with each axis cut into two halves.
LoopPlan halved(const LoopPlan& plan) {
  LoopPlan cut = plan;
  for (int64_t axis = std::ssize(plan.shape) - 1; axis >= 0; --axis) {
    const int64_t half = cut.shape[axis] /= 2;
    cut.shape.insert(cut.shape.begin() + axis, 2);
    for (Strides& strides : cut.strides)
      strides.insert(strides.begin() + axis, half * strides[axis]);
  }
  return cut;
}

TEST(MergeAxes, TheHalvesOfAnyAxesOfOneOperandJoinAgain) {
  for_random_cases([](Generator& random) {
    const LoopPlan whole = random_plan_with_gaps(random, 1);
    EXPECT_EQ(text(merge_axes(halved(whole))), text(whole))
        << "From " << text(halved(whole))
        << ". Join two axes if a lap of the inner is a step of the outer.";
  });
}

TEST(MergeAxes, OneOfAnyOperandsCanKeepTwoAxesApart) {
  for_random_cases([](Generator& random) {
    const LoopPlan whole = random_plan_with_gaps(random, random.integer(2, max_operands + 1));
    EXPECT_EQ(text(merge_axes(halved(whole))), text(whole))
        << "From " << text(halved(whole)) << ". Join two axes only if every operand agrees.";
  });
}

TEST(MergeAxes, AnyWalkVisitsTheSamePlacesInTheSameOrder) {
  for_random_cases([](Generator& random) {
    LoopPlan plan{random_shape(random), {}};
    plan.shape.insert(plan.shape.begin() + random.integer(0, std::ssize(plan.shape) + 1), 1);
    for (int64_t k = random.integer(0, max_operands); k >= 0; --k) {
      const bool is_number = random.integer(0, 3) == 0;
      plan.strides.push_back(is_number ? Strides(plan.shape.size(), 0)
                                       : random_view(random, plan.shape).strides());
    }
    const LoopPlan result = merge_axes(plan);
    SCOPED_TRACE(text(plan) + " became " + text(result));
    ASSERT_EQ(result.strides.size(), plan.strides.size()) << "Every operand stays.";
    for (size_t k = 0; k < plan.strides.size(); ++k) {
      ASSERT_EQ(result.strides[k].size(), result.shape.size()) << "One stride for each axis.";
      EXPECT_EQ(walk(result, k), walk(plan, k)) << "Operand " << k << " does not step evenly.";
    }
    EXPECT_EQ(std::count(result.shape.begin(), result.shape.end(), 1), 0) << "Extents of 1 go.";
    EXPECT_EQ(text(merge_axes(result)), text(result)) << "One call must merge all that can be.";
  });
}

}  // namespace
}  // namespace gradus::test
