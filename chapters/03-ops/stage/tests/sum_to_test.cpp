#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(SumTo, AddsUpWhatBroadcastingWouldRepeat) {
  Array a = array({2, 3}, {1, 2, 3, 4, 5, 6});
  const char* cause = "Each element adds to the total that would be stretched over it.";
  EXPECT_HOLDS(sum_to(a, Ints{2, 1}), {2, 1}, {6, 15}) << cause;
  EXPECT_HOLDS(sum_to(a, Ints{3}), {3}, {5, 7, 9}) << "A missing axis on the left is summed away.";
  EXPECT_HOLDS(sum_to(a, Ints()), Ints(), {21}) << cause;
  EXPECT_HOLDS(sum_to(array(counting({0, 2})), Ints{1, 2}), {1, 2}, {0, 0})
      << "A sum of nothing is 0.";
}

TEST(SumTo, RefusesAShapeThatDoesNotStretchToTheArrays) {
  EXPECT_REFUSED(sum_to(array(counting({2, 3})), Ints{2}));
  EXPECT_REFUSED(sum_to(array(counting({1, 3})), Ints{2, 3}));
}

TEST(SumTo, WorksOnAnyView) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(0, 0));
    const Grid homes = counting(random.stretching_to(a.shape));
    Doubles totals(homes.values.size());
    for (const Ints& i : every_index(a.shape)) totals[stretched_at(homes, i)] += a.at(i);
    ASSERT_HOLDS(sum_to(awkward(a), homes.shape), homes.shape, totals) << of_views;
  };
  for_random_cases(check, 60);
}

}  // namespace
}  // namespace stage
