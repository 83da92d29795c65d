// The gradients of cat and split, each of which needs the other op.
#include <tests/costs.hpp>
#include <tests/letting_go.hpp>
#include <tests/random_cut.hpp>

namespace gradus {
namespace {

using test::leaf;

// cat, with the history from record_cat whatever cat itself does.
Tensor joined(const Tensors& pieces, int64_t axis = 0) {
  Tensors constants;
  for (const Tensor& piece : pieces) constants.push_back(piece.detach());
  const Array whole = cat(constants, axis).data();
  return detail::record_cat(whole, pieces, wrap_axis(axis, whole.ndim(), "cat"));
}

TEST(CatRule, EachPieceGetsItsOwnStretchOfTheGradient) {
  const Tensor a = leaf({1, 2});
  const Tensor b = leaf({3});
  const Tensor loss = sum(joined({a, b}) * tensor({1, 2, 3}));
  ASSERT_TRUE(loss.requires_grad()) << "Is `whole` recorded, with the pieces as its inputs?";
  ASSERT_NO_THROW(loss.backward())
      << "The rule runs after record_cat returns. Does it capture by value?";
  EXPECT_SAME(a.grad(), {1, 2}) << "Cut the gradient where the pieces were joined.";
  EXPECT_SAME(b.grad(), {3}) << "The pieces need not be of one size.";
}

TEST(CatRule, TheGradientIsCutAlongTheAxisThatWasJoined) {
  SCOPED_TRACE("cat({a, b}, 1) of two [2, 1] pieces. Does the rule pass `axis` on?");
  const Tensor a = leaf({{1}, {2}});
  const Tensor b = leaf({{3}, {4}});
  EXPECT_NO_THROW(joined({a, b}, 1).backward(tensor({{10, 30}, {20, 40}})));
  EXPECT_SAME(a.grad(), {{10}, {20}});
  EXPECT_SAME(b.grad(), {{30}, {40}});
}

TEST(CatRule, APieceMayBeConstantOrAppearTwice) {
  const Tensor x = leaf({1, 2});
  joined({x, zeros({1}), x}).backward(tensor({1, 2, 4, 8, 16}));
  EXPECT_SAME(x.grad(), {9, 18}) << "The rule gives one gradient for every piece, in order.";
  const Tensor narrow = tensor({0.5}, float32, requires_grad);
  sum(joined({tensor({1}), narrow, x})).backward();
  EXPECT_EQ(narrow.grad().dtype(), float32) << "The node converts each gradient back.";
}

TEST(CatRule, EmptyPiecesAddNothing) {
  const Tensor nothing = test::random_leaf({2, 0});
  const Tensor middle = leaf({{1}, {2}});
  const Tensor whole = joined({nothing, middle, nothing}, 1);
  ASSERT_SAME(whole, middle);
  whole.backward(tensor({{3}, {4}}));
  EXPECT_SAME(middle.grad(), {{3}, {4}});
  EXPECT_SAME(nothing.grad(), zeros({2, 0})) << "An empty piece has an empty gradient.";
}

TEST(CatRule, AgreesWithNudging) {
  const Tensors squares = {test::random_leaf({2, 2}), test::random_leaf({2, 2})};
  EXPECT_GRADIENTS([](const Tensors& in) { return joined(in, -1); }, squares)
      << "Cut the gradient along the axis that was joined.";
}

TEST(CatRule, TheRuleDoesNotKeepThePiecesAlive) {
  EXPECT_TRUE(test::lets_go_of_its_input(
      [](const Tensor& x) {
        return joined({x, x});
      },
      {2, 3}))
      << "A lambda that mentions `pieces` holds all their numbers. Capture only their sizes.";
}

TEST(CatRule, AnyCutAgreesWithNudging) {
  const auto check = [](const test::Cut& cut) {
    EXPECT_GRADIENTS([&](const Tensors& in) { return joined(in, cut.axis); }, cut.pieces)
        << "The rule runs after record_cat has returned, so it must capture by value.";
  };
  test::for_random_cuts(check, 10);
}

TEST(CatRule, AnyPieceGetsItsStretchOfAnyGradient) {
  test::for_random_cuts([](const test::Cut& cut) {
    Tensors pieces;
    for (const Tensor& piece : cut.pieces) pieces.push_back(test::random_leaf(piece.shape()));
    joined(pieces, cut.axis).backward(cut.whole);
    for (size_t i = 0; i < pieces.size(); ++i) {
      EXPECT_SAME(pieces[i].grad(), cut.pieces[i]) << "Piece " << i << " gets what it filled.";
    }
  });
}

TEST(CatRule, CatAndSplitAreEachOthersGradient) {
  const Tensors squares = {leaf({{1, 2}, {3, 4}}), leaf({{5, 6}, {7, 8}})};
  EXPECT_GRADIENTS([](const Tensors& in) { return cat(in, -1); }, squares)
      << "Does cat hand its pieces and its axis to record_cat?";
  EXPECT_GRADIENTS([](const Tensors& in) { return split(in[0] * in[1], 1, -1).at(1); }, squares)
      << "Does the rule of split join the gradients with cat?";
}

// The first derivatives only: the second would need the rule of cat.
testing::AssertionResult slopes_agree(const TensorFunction& function, const Tensor& x) {
  try {
    gradcheck(function, {x});
  } catch (const GradError& error) {
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionSuccess();
}

TEST(SplitGradient, AnUnusedPieceGetsZerosAndAReusedOneTheSum) {
  const Tensor x = leaf({1, 2, 3, 4});
  const Tensors pieces = split(x, {1, 2, 1});
  ASSERT_EQ(pieces.size(), 3U);
  sum(pieces[2] * pieces[2] + 10 * pieces[0]).backward();
  EXPECT_SAME(x.grad(), {10, 0, 0, 8}) << "The gradients go end to end, in the pieces' order.";
}

TEST(SplitGradient, AgreesWithNudging) {
  const auto product_of_halves = [](const Tensors& in) {
    const Tensors halves = split(in[0].T(), 2, -1);
    return halves.at(0) * exp(halves.at(1));
  };
  EXPECT_TRUE(slopes_agree(product_of_halves, test::random_leaf({4, 2})))
      << "Join the gradients along the axis that was cut.";
}

TEST(SplitGradient, TheRuleDoesNotKeepTheWholeAlive) {
  EXPECT_TRUE(test::lets_go_of_its_input([](const Tensor& x) { return split(x, 1).at(0); }, {2, 3}))
      << "The rule needs only the axis. Does it capture x, or the pieces?";
}

TEST(SplitGradient, ThePiecesShareOneGradientOfTheWhole) {
  const Tensor x = test::random_leaf({64, 16});
  Tensor loss = zeros({}, float64);
  for (const Tensor& piece : split(x, 1)) loss = loss + sum(piece);
  const int64_t wholes = test::array_bytes_in([&] { loss.backward(); }) / (x.numel() * 8);
  EXPECT_LT(wholes, 16)
      << "Backward through 64 pieces made so many arrays as large as x. A Tensor's "
         "narrow makes one for each piece: narrow x.data(), and use record_many.";
}

TEST(SplitGradient, AnyCutAgreesWithNudging) {
  const auto check = [](const test::Cut& cut) {
    const auto last = [&](const Tensors& in) { return split(in[0], cut.sizes, cut.axis).back(); };
    ASSERT_SAME(last({cut.whole}), cut.pieces.back()) << "Get the numbers right first.";
    EXPECT_TRUE(slopes_agree(last, cut.whole))
        << "The rule runs after split has returned, so it must capture by value.";
  };
  test::for_random_cuts(check, 10);
}

}  // namespace
}  // namespace gradus
