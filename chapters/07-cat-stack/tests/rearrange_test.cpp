#include <practice/rearrange.hpp>
#include <tests/random_cut.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using practice::contexts_of;
using practice::interleave;
using practice::roll;

TEST(Rearrange, RollBringsTheEndRoundToTheFront) {
  EXPECT_SAME(roll(tensor({1, 2, 3, 4}), 1, 0), {4, 1, 2, 3}) << "The last `shift` come first.";
  EXPECT_SAME(roll(tensor({{1, 2, 3}, {4, 5, 6}}), 2, -1), {{2, 3, 1}, {5, 6, 4}});
}

TEST(Rearrange, RollTakesAnyShift) {
  SCOPED_TRACE("[1, 2, 3, 4] by 0, 9 and -1. In C++, -1 % 4 is -1 and not 3.");
  const Tensor x = tensor({1, 2, 3, 4});
  EXPECT_SAME(roll(x, 0, 0), x);
  EXPECT_SAME(roll(x, 9, 0), {4, 1, 2, 3});
  Tensor back;
  ASSERT_NO_THROW(back = roll(x, -1, 0));
  EXPECT_SAME(back, {2, 3, 4, 1});
}

TEST(Rearrange, InterleaveTakesTurns) {
  EXPECT_SAME(interleave(tensor({1, 2}), tensor({7, 8}), 0), {1, 7, 2, 8})
      << "The choice between a and b must change faster than the position along `axis`.";
  const Tensor a = tensor({{1, 2}, {3, 4}});
  EXPECT_SAME(interleave(a, -a, 0), {{1, 2}, {-1, -2}, {3, 4}, {-3, -4}});
  EXPECT_SAME(interleave(a, -a, -1), {{1, -1, 2, -2}, {3, -3, 4, -4}});
}

TEST(Rearrange, ContextsStartFromZerosAndIncludeTheEnd) {
  const Tensor contexts = contexts_of(tensor({1, 4, 1}), 2);
  EXPECT_SAME(contexts, {{0, 0}, {0, 1}, {1, 4}, {4, 1}}) << "n symbols have n + 1 contexts.";
  EXPECT_EQ(contexts.dtype(), int64) << "zeros are floats unless told otherwise, and cat promotes.";
  EXPECT_SAME(contexts_of(tensor({5}), 3), {{0, 0, 0}, {0, 0, 5}});
  EXPECT_SAME(contexts_of(zeros({0}), 2), {{0, 0}});
}

TEST(Rearrange, GradientsAgreeWithNudging) {
  const Tensors squares = {test::random_leaf({3, 3}), test::random_leaf({3, 3})};
  const char* cause = "Use Tensor ops throughout: data() and detach() cut the history.";
  EXPECT_GRADIENTS([](const Tensors& in) { return roll(in[0], 1, 1); }, {squares[0]}) << cause;
  EXPECT_GRADIENTS([](const Tensors& in) { return interleave(in[0], in[1], 0); }, squares) << cause;
  EXPECT_GRADIENTS([](const Tensors& in) { return contexts_of(in[0], 3); },
                   {test::random_leaf({4})})
      << cause;
}

TEST(Rearrange, RollMovesEveryElementOfARandomViewOn) {
  const auto check = [](Generator& random) {
    const Tensor x = test::random_view({random.integer(2, 7), random.integer(2, 7)});
    const int64_t axis = random.integer(-2, 2), extent = x.size(axis);
    const int64_t places = random.integer(0, extent),
                  shift = places + extent * random.integer(-2, 3);
    SCOPED_TRACE(testing::Message() << "by " << shift << " along axis " << axis << " of "
                                    << test::with_shape(x.data(), "x "));
    const Tensor rolled = roll(x, shift, axis);
    ASSERT_EQ(rolled.shape(), x.shape());
    for (int64_t i = 0; i < extent; ++i) {
      ASSERT_SAME(rolled.narrow(axis, (i + places) % extent, 1), x.narrow(axis, i, 1))
          << "Position " << i << " moves on by " << places << ", and what falls off comes round.";
    }
  };
  test::for_random_cases(check, 40);
}

TEST(Rearrange, InterleaveTakesTurnsAlongAnyAxis) {
  test::for_random_cuts([](const test::Cut& cut) {
    const Tensor a = cut.whole, b = test::random_view(a.shape());
    const Tensor both = interleave(a, b, cut.axis);
    ASSERT_EQ(both.size(cut.axis), 2 * a.size(cut.axis)) << "The axis holds both a and b.";
    for (int64_t i = 0; i < both.size(cut.axis); ++i) {
      ASSERT_SAME(both.narrow(cut.axis, i, 1), (i % 2 == 0 ? a : b).narrow(cut.axis, i / 2, 1))
          << "At " << i << ". The even positions come from a, and the odd ones from b.";
    }
  });
}

TEST(Rearrange, EachOfAnySymbolsPushesTheOldestOutOfTheContext) {
  const auto check = [](Generator& random) {
    const Tensor symbols = test::random_view({random.integer(1, 10)});
    const int64_t width = random.integer(1, 6);
    SCOPED_TRACE("width " + std::to_string(width) + " of " +
                 test::with_shape(symbols.data(), "symbols "));
    const Tensor contexts = contexts_of(symbols, width);
    ASSERT_SAME(contexts[0], zeros({width})) << "The first context is all zeros.";
    ASSERT_SAME(contexts[{slice(1, none), -1}], symbols) << "Each symbol ends the next context.";
    EXPECT_SAME(contexts[{slice(1, none), slice(0, -1)}], contexts[{slice(0, -1), slice(1, none)}])
        << "The rest of a context is the one before, moved one place to the left.";
  };
  test::for_random_cases(check, 40);
}

TEST(RearrangeErrors, NameTheOp) {
  const Tensor x = ones({2, 3});
  EXPECT_TRUE(throws_with<IndexError>("roll", [&] { return roll(x, 1, 2); }));
  EXPECT_TRUE(throws_with<ShapeError>("interleave", [&] { return interleave(x, x.T(), 0); }));
  EXPECT_TRUE(throws_with<ShapeError>("contexts_of", [&] { return contexts_of(x, 1); }));
  EXPECT_TRUE(throws_with<ValueError>("contexts_of", [&] { return contexts_of(x[0], 0); }));
}

}  // namespace
}  // namespace gradus
