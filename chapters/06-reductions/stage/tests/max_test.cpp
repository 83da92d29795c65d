#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Max, FindsTheLargestAlongAnAxis) {
  Tensor x = leaf({2, 3}, {1, 9, 3, 8, 2, 6});
  EXPECT_HOLDS(max(x, 0, false), {3}, {8, 9, 6});
  EXPECT_HOLDS(max(x, 1, true), {2, 1}, {9, 8});
  EXPECT_HOLDS(max(leaf({2}, {-7, -2}), 0, false), Ints(), {-2})
      << "Do you start from 0, or from the smallest positive double? Both beat a negative number.";
}

TEST(Max, OfNothingIsRefused) {
  if_stopped("An empty axis has no first element to start from.");
  EXPECT_REFUSED(max(leaf(counting({2, 0})), 1, false)) << "An empty axis has no largest element.";
}

TEST(Max, OnlyTheWinnerGetsTheGradient) {
  Random random;
  Grid cube = counting({3, 3, 3});
  std::shuffle(cube.values.begin(), cube.values.end(), random.engine);
  for (const int64_t axis : {0, 1, 2}) {
    for (const bool keep : {true, false}) {
      ASSERT_GRADIENTS(max(x[0], axis, keep), cube) << "Nudging a loser changes nothing.";
    }
  }
}

TEST(Max, ATieDoesNotDoubleTheGradient) {
  Tensor x = leaf({3}, {5, 1, 5});
  max(x, 0, false).backward();
  const Doubles grad = grid_of(x.grad()).values;
  EXPECT_NEAR(grad.at(0) + grad.at(2), 1, 1e-9)
      << "Give it to one of the winners, or share it out.";
}

TEST(Max, FindsAWinnerAtAnyPlace) {
  const auto check = [](Random& random) {
    Grid a = random.grid(random.shape(1, 2));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    Ints kept = a.shape;
    kept[axis] = 1;
    // One element of each row is raised above all the others.
    const Grid places =
        tabulate(kept, [&](const Ints&) { return random.integer(0, a.shape[axis] - 1); });
    const Grid best = tabulate(kept, [&](const Ints&) { return random.integer(300, 900) / 100.0; });
    a = tabulate(a.shape, [&](const Ints& i) {
      return i[axis] == stretched_at(places, i) ? stretched_at(best, i) : a.at(i);
    });
    ASSERT_HOLDS(max(leaf(a), axis, true), best) << "Each row has a winner of its own.";
    ASSERT_GRADIENTS(max(x[0], axis, false), a) << "Nudging a loser changes nothing.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
