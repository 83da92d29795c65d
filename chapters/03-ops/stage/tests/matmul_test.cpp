#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Matmul, MeetsEachRowWithEachColumn) {
  const char* cause = "Element [i, j] is the sum over k of a[i, k] * b[k, j].";
  EXPECT_HOLDS(matmul(array({2, 2}, {1, 2, 3, 4}), array({2, 2}, {5, 6, 7, 8})), {2, 2},
               {19, 22, 43, 50})
      << cause;
  EXPECT_HOLDS(matmul(array({1, 2}, {1, 2}), array({2, 3}, {1, 2, 3, 4, 5, 6})), {1, 3},
               {9, 12, 15})
      << cause;
}

TEST(Matmul, RefusesInnerExtentsThatDiffer) {
  const char* cause = "The columns of a must be as many as the rows of b. They never stretch.";
  if_stopped(cause);
  EXPECT_REFUSED(matmul(array(counting({2, 1})), array(counting({3, 2})))) << cause;
  EXPECT_REFUSED(matmul(array(counting({2, 3})), array(counting({2, 3})))) << cause;
}

TEST(Matmul, WorksOnAnyViews) {
  const auto check = [](Random& random) {
    const int64_t rows = random.integer(0, 4), inner = random.integer(0, 4);
    const Grid a = random.grid({rows, inner}), b = random.grid({inner, random.integer(0, 4)});
    const Grid expected = tabulate({rows, b.shape[1]}, [&](const Ints& i) {
      double total = 0;
      for (int64_t k = 0; k < inner; ++k) total += a.at({i[0], k}) * b.at({k, i[1]});
      return total;
    });
    ASSERT_HOLDS(matmul(awkward(a), awkward(b)), expected) << of_views;
  };
  for_random_cases(check, 40);
}

}  // namespace
}  // namespace stage
