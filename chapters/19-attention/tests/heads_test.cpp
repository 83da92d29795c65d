#include <gradus/attention.hpp>
#include <gradus/join.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

TEST(Heads, EachHasItsOwnPartOfEveryPosition) {
  const Tensor x = tensor({{{0, 1, 2, 3}, {10, 11, 12, 13}, {20, 21, 22, 23}}});
  const Tensor heads = split_heads(x, 2);
  EXPECT_SAME(heads, {{{{0, 1}, {10, 11}, {20, 21}}, {{2, 3}, {12, 13}, {22, 23}}}})
      << "A reshape alone deals out the positions. Cut the last axis into [H, D], then swap axes.";
  EXPECT_TRUE(shares_storage(heads, x)) << "No number needs to move.";
}

TEST(Heads, MergingPutsThemSideBySide) {
  const Tensor heads = tensor({{{{0, 1}, {10, 11}, {20, 21}}, {{2, 3}, {12, 13}, {22, 23}}}});
  EXPECT_SAME(merge_heads(heads), {{{0, 1, 2, 3}, {10, 11, 12, 13}, {20, 21, 22, 23}}})
      << "Bring the heads next to D again before you join the two.";
}

// Calls `check(x, heads)` for any view x [B, T, C], and a number of heads that divides C.
void for_random_heads(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        const int64_t heads = random.integer(1, 5), width = random.integer(1, 5);
        const Tensor x =
            test::random_view(random, {random.integer(1, 3), random.integer(1, 7), heads * width});
        SCOPED_TRACE(std::to_string(heads) + " heads of " + test::layout(x.data()));
        check(x, heads);
      },
      100);
}

TEST(Heads, AnyViewCanBeSplit) {
  for_random_heads([](const Tensor& x, int64_t heads) {
    EXPECT_SAME(split_heads(x, heads), stack(split(x, Ints(heads, x.size(2) / heads), 2), 1))
        << "Head 0 has the first D numbers of each position, and head 1 the next.";
  });
}

TEST(Heads, AnyNumberCanBeMerged) {
  for_random_heads([](const Tensor& x, int64_t heads) {
    EXPECT_SAME(merge_heads(stack(split(x, Ints(heads, x.size(2) / heads), 2), 1)), x)
        << "Bring the heads next to D again before you join the two.";
  });
}

TEST(Heads, GradientsFlowThroughBoth) {
  EXPECT_GRADIENTS([](const Tensors& x) { return split_heads(x[0], 2); },
                   {test::random_leaf({1, 2, 4})});
  EXPECT_GRADIENTS([](const Tensors& x) { return merge_heads(x[0]); },
                   {test::random_leaf({1, 2, 2, 2})});
}

TEST(Heads, AnEmptySequenceKeepsItsOtherExtents) {
  EXPECT_EQ(split_heads(ones({2, 0, 6}), 2).shape(), (Shape{2, 2, 0, 3}));
  EXPECT_EQ(merge_heads(ones({2, 2, 0, 3})).shape(), (Shape{2, 0, 6}));
}

TEST(Heads, RefuseWhatCannotBeCutEvenly) {
  for (const int64_t heads : {4, 0, -2}) {
    EXPECT_TRUE(throws_with<ShapeError>("into " + std::to_string(heads) + " equal heads", [&] {
      return split_heads(ones({1, 2, 6}), heads);
    }));
  }
  EXPECT_TRUE(throws_with<ShapeError>("[B, T, C]", [] { return split_heads(ones({2, 6}), 2); }));
  EXPECT_TRUE(throws_with<ShapeError>("[B, H, T, D]", [] { return merge_heads(ones({1, 2, 6})); }));
}

}  // namespace
}  // namespace gradus
