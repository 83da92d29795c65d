#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Cat, LaysPiecesEndToEnd) {
  Tensor a = leaf({2, 1}, {1, 2}), b = leaf({2, 2}, {3, 4, 5, 6});
  EXPECT_HOLDS(cat(Tensors{a, a}, 0), {4, 1}, {1, 2, 1, 2})
      << "Each piece starts where the last ended.";
  EXPECT_HOLDS(cat(Tensors{b, a, b}, 1), {2, 5}, {3, 4, 1, 3, 4, 5, 6, 2, 5, 6})
      << "Along axis 1 the pieces take turns in each row, and may differ in width.";
  EXPECT_HOLDS(cat(Tensors{leaf(counting({2, 0})), a}, 1), {2, 1}, {1, 2});
  EXPECT_HOLDS(cat(Tensors{b.transpose(0, 1)}, 0), {2, 2}, {3, 5, 4, 6}) << of_views;
}

TEST(Cat, RefusesPiecesThatDoNotFit) {
  const char* cause = "There must be a piece, and all must agree in every other axis.";
  if_stopped(cause);
  Tensor a = leaf(counting({2, 2}));
  EXPECT_REFUSED(cat(Tensors{a, leaf(counting({1, 2}))}, 1)) << cause;
  EXPECT_REFUSED(cat(Tensors{a, leaf(counting({2}))}, 0)) << cause;
  EXPECT_REFUSED(cat(Tensors(), 0)) << cause;
  EXPECT_REFUSED(cat(Tensors{a}, 2)) << "There is no axis 2.";
}

TEST(Cat, PutsAnyCutBackTogether) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    const int64_t cut = random.integer(0, a.shape[axis]);
    Tensor whole = leaf(a);
    const Tensors pieces = {whole.narrow(axis, 0, cut),
                            whole.narrow(axis, cut, a.shape[axis] - cut)};
    ASSERT_HOLDS(cat(pieces, axis), a)
        << "The second piece starts at " << cut << ", where the first ends.";
  });
}

TEST(Cat, EachPieceGetsItsOwnStretchOfTheGradient) {
  const auto check = [](Random& random) {
    Ints shape = random.shape(1, 1);
    const int64_t axis = random.integer(0, std::ssize(shape) - 1);
    const Grid a = random.grid(shape);
    shape[axis] = random.integer(0, 2);
    const Grid b = random.grid(shape);
    shape[axis] += 2 * a.shape[axis];
    ASSERT_EQ(text(grid_of(cat(Tensors{leaf(a), leaf(b), leaf(a)}, axis)).shape), text(shape))
        << "The extents add up along axis " << axis << ".";
    ASSERT_GRADIENTS(cat(Tensors{x[0], x[1], x[0]}, axis), a, b)
        << "Does each rule remember where its own piece starts? Capture that by value.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
