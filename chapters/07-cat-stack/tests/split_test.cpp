#include <gradus/record_many.hpp>
#include <tests/random_cut.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using test::leaf;

TEST(PieceSizes, TheLastPieceHasWhatIsLeft) {
  EXPECT_EQ(detail::piece_sizes(7, 3), Ints({3, 3, 1}))
      << "7 in pieces of 3. The number is the extent of a piece, and the remainder comes last.";
  EXPECT_EQ(detail::piece_sizes(2, 5), Ints({2})) << "2 in pieces of 5 is all remainder.";
}

TEST(PieceSizes, NoEmptyPieceFollowsAnExactFit) {
  EXPECT_EQ(detail::piece_sizes(6, 2), Ints({2, 2, 2})) << "6 in pieces of 2 leaves nothing over.";
}

TEST(PieceSizes, AnEmptyAxisGivesOneEmptyPiece) {
  EXPECT_EQ(detail::piece_sizes(0, 3), Ints({0})) << "cat needs a piece to put the whole back.";
}

TEST(PieceSizes, AnyExactFitHasOnlyFullPieces) {
  test::for_random_cases([](Generator& random) {
    const int64_t count = random.integer(1, 10), size = random.integer(1, 1000);
    EXPECT_EQ(detail::piece_sizes(count * size, size), Ints(count, size))
        << count * size << " in pieces of " << size << " leaves nothing over.";
  });
}

TEST(PieceSizes, AnyRemainderComesLast) {
  test::for_random_cases([](Generator& random) {
    const int64_t count = random.integer(0, 10), size = random.integer(2, 1000);
    Ints sizes(count, size);
    sizes.push_back(random.integer(1, size));
    const int64_t extent = count * size + sizes.back();
    EXPECT_EQ(detail::piece_sizes(extent, size), sizes)
        << extent << " in pieces of " << size << ". The last piece has what is left.";
  });
}

TEST(Split, GivesViewsOfConsecutivePieces) {
  const Tensor x = leaf({{1, 2, 3, 4}, {5, 6, 7, 8}});
  const Tensors pieces = split(x, {1, 2, 0, 1}, -1);
  ASSERT_EQ(pieces.size(), 4U) << "One piece for each size, even for 0.";
  EXPECT_SAME(pieces[0], {{1}, {5}});
  EXPECT_SAME(pieces[1], {{2, 3}, {6, 7}}) << "The numbers are extents, not places to cut.";
  EXPECT_SAME(pieces[2], zeros({2, 0}));
  EXPECT_SAME(pieces[3], {{4}, {8}}) << "Each piece starts where all those before it end.";
  EXPECT_TRUE(shares_storage(pieces[1], x)) << "Nothing is copied.";
}

TEST(Split, OneSizeLeavesTheRestForTheLastPiece) {
  const Tensor x = arange(6).reshape({1, 6});
  const Tensors uneven = split(x, 4, -1);
  ASSERT_EQ(uneven.size(), 2U) << "The number is the extent of a piece, not a count of pieces.";
  EXPECT_SAME(uneven[0], {{0, 1, 2, 3}});
  EXPECT_SAME(uneven[1], {{4, 5}});
  EXPECT_EQ(split(x, 2, 1).size(), 3U) << "If nothing is left, no empty piece follows.";
  EXPECT_SAME(split(x, 7, 1).at(0), x);
  EXPECT_EQ(split(zeros({0, 2}), 3).size(), 1U) << "An empty axis gives one empty piece.";
}

TEST(SplitErrors, IncludeSizesThatDoNotMakeUpTheAxis) {
  const Tensor x = arange(4);
  for (const Ints& sizes : {Ints{1, 2}, Ints{2}, Ints{3, 2}, Ints{5, -1}, Ints{-1, 5}, Ints()}) {
    EXPECT_TRUE(throws_with<ShapeError>("split", [&] { return split(x, sizes); }))
        << sizes << " for an extent of 4";
  }
  for (const int64_t size : {0, -1}) {
    EXPECT_TRUE(throws_with<ValueError>("split", [&] { return split(x, size); })) << size;
  }
  EXPECT_TRUE(throws_with<IndexError>("split", [&] { return split(x, {4}, 1); }));
  EXPECT_TRUE(throws_with<IndexError>("split", [&] { return split(x, 2, -2); }));
}

TEST(SplitErrors, LaterSizesCannotMakeUpForABadOne) {
  for (int64_t last = -6; last <= 6; ++last) {
    for (const Ints& sizes : {Ints{5, last}, Ints{-1, last}, Ints{2, 3, last}}) {
      EXPECT_TRUE(
          throws_with<ShapeError>("do not make up", [&] { return split(arange(4), sizes); }))
          << sizes << " for an extent of 4";
    }
  }
}

TEST(Split, CutsARandomViewAsNarrowDoes) {
  test::for_random_cuts([](const test::Cut& cut) {
    const Tensors pieces = split(cut.whole, cut.sizes, cut.axis);
    ASSERT_EQ(pieces.size(), cut.pieces.size());
    for (size_t i = 0; i < pieces.size(); ++i) EXPECT_SAME(pieces[i], cut.pieces[i]) << i;
  });
}

TEST(SplitErrors, NameTheSizesAndTheShape) {
  const Tensor x = ones({2, 4});
  EXPECT_TRUE(throws_with<ShapeError>("split: pieces of [3] do not make up axis 1 of shape [2, 4]",
                                      [&] { return split(x, {3}, -1); }));
  EXPECT_TRUE(throws_with<ValueError>("at least 1, not 0", [&] { return split(x, 0); }));
  const int64_t most = std::numeric_limits<int64_t>::max();
  EXPECT_TRUE(throws_with<ShapeError>("do not make up", [&] {
    return split(x, {most, most, 4});
  })) << "These add up to 2 if the sum wraps round.";
}

TEST(SplitGraph, APieceCanRetainItsGradient) {
  const Tensor x = leaf({1, 2});
  const Tensors pieces = split(x, 1);
  pieces[1].retain_grad();
  const Tensor y = pieces[0] * pieces[1] + pieces[1];
  y.backward();
  y.backward();
  EXPECT_SAME(pieces[1].grad(), {4});
  EXPECT_FALSE(pieces[0].grad().defined());
  EXPECT_SAME(x.grad(), {4, 4}) << "A second backward adds exactly the same again.";
}

TEST(SplitGraph, APieceOutlivesItsSiblingsAndTakesTheGraphWithIt) {
  const Tensor x = leaf({1, 2, 3});
  Tensor inner = x * x;
  const std::weak_ptr<TensorNode> node = inner.node();
  Tensor piece = split(std::exchange(inner, Tensor()), 1)[1];
  piece.backward();
  EXPECT_SAME(x.grad(), {0, 4, 0});
  piece = Tensor();
  EXPECT_TRUE(node.expired());
}

TEST(SplitGraph, FreeingOnePieceFreesTheHistoryThatAllShare) {
  const Tensor x = leaf({1, 2});
  const Tensors pieces = split(x * x, 1);
  pieces[0].free_graph();
  for (const Tensor& piece : pieces) {
    EXPECT_TRUE(throws_with<GradError>("released the history of split", [&] { piece.backward(); }));
  }
  EXPECT_SAME(pieces[1], {4});
  EXPECT_FALSE(x.grad().defined());
}

TEST(SplitGraph, OverwritingTheWholeSpoilsASavedPiece) {
  const Tensor x = leaf({1, 2});
  const Tensors pieces = split(x, 1);
  const Tensor y = pieces[0] * pieces[1];
  x.assign_(0);
  EXPECT_TRUE(throws_with<GradError>("overwritten", [&] { y.backward(); }));
}

TEST(SplitGraph, PiecesAreConstantsUnlessTheWholeIsRecorded) {
  EXPECT_FALSE(split(ones({2}), 1)[0].requires_grad());
  const Tensor x = leaf({1, 2});
  const Scope scope = no_grad();
  EXPECT_FALSE(split(x, 1)[0].requires_grad());
}

TEST(SplitGraph, ALongChainDoesNotOverflowTheStack) {
  const Tensor x = leaf({1});
  Tensor y = x;
  for (int step = 0; step < 50000; ++step) y = cat(split(y, 1));
  y.backward();
  EXPECT_SAME(x.grad(), {1});
}

TEST(RecordMany, RunsItsRuleOnceWithAllTheGradients) {
  const Tensor x = leaf({1});
  int runs = 0;
  const Tensors multiples = record_many("multiples", {x.data() * 2, x.data() * 3, x.data() * 4}, x,
                                        [&](const Tensors& grads) {
                                          ++runs;
                                          return grads[0] * 2 + grads[1] * 3 + grads[2] * 4;
                                        });
  (multiples[0] + multiples[2] * multiples[0]).backward();
  EXPECT_SAME(x.grad(), {18}) << "2x + 8x^2 has slope 2 + 16x.";
  EXPECT_EQ(runs, 1);
}

TEST(RecordMany, TakesTheBlameForANaNForwardAndBackward) {
  const Tensor x = leaf({-1});
  const GatherRule faulty = [](const Tensors& grads) { return sqrt(-grads[0]); };
  const Scope scope = detect_nan();
  EXPECT_TRUE(throws_with<ValueError>("roots is the first op", [&] {
    return record_many("roots", {x.data(), sqrt(x.data())}, x, faulty);
  }));
  EXPECT_TRUE(throws_with<GradError>(
      "the gradient of roots", [&] { record_many("roots", {x.data()}, x, faulty)[0].backward(); }));
}

TEST(RecordMany, NeedsAName) {
  const Tensor x = leaf({1});
  const GatherRule first = [](const Tensors& grads) { return grads[0]; };
  EXPECT_TRUE(throws_with<ValueError>("needs a name",
                                      [&] { return record_many("", {x.data()}, x, first); }));
}

}  // namespace
}  // namespace gradus
