#include <tests/random_cut.hpp>

namespace gradus {
namespace {

using test::leaf;

// These join constants, which need no rule.
TEST(Cat, LaysThePiecesEndToEnd) {
  const Tensor a = tensor({{1.0, 2.0}, {3.0, 4.0}});
  EXPECT_SAME(cat({a, tensor({{5, 6}})}), {{1, 2}, {3, 4}, {5, 6}})
      << "The second piece starts where the first ends.";
  EXPECT_SAME(cat({a, tensor({{5}, {6}}), a.T()}, 1), {{1, 2, 5, 1, 3}, {3, 4, 6, 2, 4}})
      << "Each piece starts where all those before it end. Pieces may be views.";
  EXPECT_SAME(cat({a, a}, -1), {{1, 2, 1, 2}, {3, 4, 3, 4}});
  EXPECT_SAME(cat({zeros({2, 0}), a, zeros({2, 0})}, 1), a) << "Empty pieces add nothing.";
  EXPECT_FALSE(shares_storage(cat({a}), a)) << "Even one piece is copied.";
}

TEST(Cat, PromotesTheDtypesOfAllThePieces) {
  const Tensor whole = cat({tensor({1}), tensor({0.5}), tensor({0.1}, float64), tensor({true})});
  EXPECT_EQ(whole.dtype(), float64) << "Neither the first piece decides alone, nor the last.";
  EXPECT_SAME(whole, {1, 0.5, 0.1, 1});
  EXPECT_EQ(cat({ones({1}, uint8), ones({1}, int32)}).dtype(), int32);
}

// detect_nan sees whatever is recorded, even a constant.
TEST(Cat, IsRecorded) {
  const Tensor nan = tensor({NAN});
  const Scope scope = detect_nan();
  EXPECT_TRUE(throws_with<ValueError>("cat", [&] {
    return cat({nan, nan});
  })) << "The bare array has no history. Return what detail::record_cat makes of it.";
}

TEST(CatErrors, IncludePiecesThatDoNotFit) {
  const Tensor a = ones({2, 3});
  EXPECT_TRUE(throws_with<ValueError>("cat", [] { return cat({}); }));
  EXPECT_TRUE(throws_with<IndexError>("cat", [&] { return cat({a, a}, 2); }));
  EXPECT_TRUE(throws_with<IndexError>("cat", [] { return cat({leaf(1), leaf(2)}); }));
  for (const Shape& shape : {Shape{2, 4}, Shape{2, 1}, Shape{0, 2}, Shape{3}, Shape{2, 3, 1}}) {
    EXPECT_TRUE(throws_with<ShapeError>("cat",
                                        [&] {
                                          return cat({a, a, ones(shape)});
                                        }))
        << "[2, 3] and " << shape << " on axis 0. Check every piece: cat does not broadcast.";
  }
}

TEST(Cat, PutsARandomCutBackTogether) {
  test::for_random_cuts(
      [](const test::Cut& cut) { EXPECT_SAME(cat(cut.pieces, cut.axis), cut.whole); });
}

TEST(CatErrors, SayWhichPieceIsAtFault) {
  EXPECT_TRUE(throws_with<ValueError>("cat: needs at least one piece", [] { return cat({}); }));
  EXPECT_TRUE(throws_with<ShapeError>(
      "cat: pieces 0 and 2 have shapes [2, 3] and [3, 3], but may differ only on axis 1", [] {
        return cat({ones({2, 3}), ones({2, 1}), ones({3, 3})}, -1);
      }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [] { return cat({ones({1}), Tensor()}); }));
}

TEST(CatErrors, IncludeAnExtentThatOverflows) {
  const Tensors pieces(32, broadcast_to(ones({1}), {int64_t{1} << 59}));
  EXPECT_TRUE(throws_with<ShapeError>("too many elements", [&] { return cat(pieces); }));
}

TEST(CatGraph, KeepsNoneOfThePiecesNumbers) {
  const Tensor x = leaf({1, 2});
  const Tensor whole = cat({x, x});
  x.assign_(0);
  sum(whole).backward();
  EXPECT_SAME(x.grad(), {2, 2}) << "The rule needs only the sizes of the pieces.";
}

}  // namespace
}  // namespace gradus
