#include <tests/costs.hpp>
#include <tests/random_cut.hpp>

namespace gradus {
namespace {

using test::leaf;

TEST(Stack, PutsThePiecesAlongANewAxis) {
  const Tensors pieces = {leaf({1, 2}), leaf({3, 4}), leaf({5, 6})};
  ASSERT_SAME(stack(pieces), {{1, 2}, {3, 4}, {5, 6}}) << "Each piece needs a new axis first.";
  EXPECT_SAME(stack(pieces, 1), {{1, 3, 5}, {2, 4, 6}}) << "Add the axis, then join along it.";
  EXPECT_SAME(stack(pieces, -1), {{1, 3, 5}, {2, 4, 6}})
      << "A negative axis counts from the end of the result, which has one axis more.";
  EXPECT_SAME(stack({leaf(1), leaf(2)}), {1, 2}) << "Pieces of rank 0 can be stacked.";
  EXPECT_SAME(stack({pieces[0]}), {{1, 2}}) << "One piece gets the new axis too.";
}

TEST(Stack, UnbindGivesViewsWithoutTheAxis) {
  const Tensor x = leaf({{{1, 2, 3}, {4, 5, 6}}});
  const Tensors columns = unbind(x, -1);
  ASSERT_EQ(columns.size(), 3U);
  EXPECT_SAME(columns[1], {{2, 5}}) << "Drop that one axis, and not every axis of extent 1.";
  EXPECT_TRUE(shares_storage(columns[1], x)) << "Nothing is copied.";
  EXPECT_SAME(unbind(leaf({7, 8})).at(1), 8);
}

TEST(Stack, EmptyAxesAreAllowed) {
  const char* cause = "An axis with no positions has no pieces, but split(x, 1) gives it one.";
  ASSERT_NO_THROW(unbind(zeros({0, 2}))) << cause;
  EXPECT_TRUE(unbind(zeros({0, 2})).empty()) << cause;
  EXPECT_SAME(unbind(zeros({0, 2}), 1).at(1), zeros({0}));
  EXPECT_SAME(stack({zeros({0}), zeros({0})}), zeros({2, 0}));
}

TEST(StackErrors, IncludeUnequalPiecesAndMissingAxes) {
  const Tensor a = ones({2});
  EXPECT_TRUE(throws_with<ValueError>("stack", [] { return stack({}); }));
  for (const Shape& shape : {Shape{3}, Shape{1}, Shape{2, 1}}) {
    EXPECT_TRUE(throws_with<ShapeError>("stack",
                                        [&] {
                                          return stack({a, a, ones(shape)});
                                        }))
        << "[2] and " << shape;
  }
  const char* cause = "Call wrap_axis with this op's name, before another op complains.";
  EXPECT_TRUE(throws_with<IndexError>("stack", [&] { return stack({a, a}, 2); })) << cause;
  EXPECT_TRUE(throws_with<IndexError>("stack", [&] { return stack({a, a}, -3); })) << cause;
  EXPECT_TRUE(throws_with<IndexError>("unbind", [&] { return unbind(a, 1); })) << cause;
  EXPECT_TRUE(throws_with<IndexError>("unbind", [] { return unbind(leaf(1)); })) << cause;
}

TEST(Stack, EachPieceGetsItsOwnLayerOfTheGradient) {
  const Tensor a = leaf({1, 2});
  const Tensor b = leaf({3, 4});
  const Tensor both = stack({a, b}, 1);
  EXPECT_SAME(both, {{1, 3}, {2, 4}});
  sum(both * tensor({{1, 2}, {3, 4}})).backward();
  EXPECT_SAME(a.grad(), {1, 3});
  EXPECT_SAME(b.grad(), {2, 4});
}

TEST(Stack, GradientsAgreeWithNudgingAlongEachAxis) {
  const Tensors squares = {test::random_leaf({2, 2}), test::random_leaf({2, 2})};
  const char* cause = "Use Tensor ops throughout: data() and detach() cut the history.";
  for (const int64_t axis : {0, 1, -1}) {
    SCOPED_TRACE("axis " + std::to_string(axis));
    EXPECT_GRADIENTS([&](const Tensors& in) { return stack(in, axis); }, squares) << cause;
    const auto first_times_last = [&](const Tensors& in) {
      const Tensors layers = unbind(in[0], axis);
      return layers.at(0) * layers.at(2);
    };
    EXPECT_GRADIENTS(first_times_last, {test::random_leaf({3, 3, 3})}) << cause;
  }
}

TEST(Stack, TheViewsOfUnbindShareOneGradientOfTheWhole) {
  const Tensor x = test::random_leaf({64, 16});
  const Tensor loss = sum(stack(unbind(x)));
  const int64_t wholes = test::array_bytes_in([&] { loss.backward(); }) / (x.numel() * 8);
  EXPECT_LT(wholes, 16)
      << "Backward through 64 rows made so many arrays as large as x. Each narrow "
         "or [] makes its own, so take all the views with one split.";
}

TEST(Stack, PutsTheLayersOfARandomViewBackTogether) {
  test::for_random_cuts([](const test::Cut& cut) {
    Tensors layers;
    for (int64_t i = 0; i < cut.whole.size(cut.axis); ++i) {
      layers.push_back(cut.whole.narrow(cut.axis, i, 1).squeeze(cut.axis));
    }
    EXPECT_SAME(stack(layers, cut.axis), cut.whole) << "Add the axis, then join along it.";
  });
}

TEST(Stack, UnbindGivesEachLayerOfARandomView) {
  test::for_random_cuts([](const test::Cut& cut) {
    const Tensors layers = unbind(cut.whole, cut.axis);
    ASSERT_EQ(std::ssize(layers), cut.whole.size(cut.axis)) << "One layer for each position.";
    for (int64_t i = 0; i < std::ssize(layers); ++i) {
      EXPECT_SAME(layers[i], cut.whole.narrow(cut.axis, i, 1).squeeze(cut.axis))
          << "Layer " << i << ". Drop that one axis, and no other.";
    }
  });
}

TEST(StackErrors, SayWhichPieceIsAtFault) {
  EXPECT_TRUE(throws_with<ValueError>("stack: needs at least one", [] { return stack({}); }));
  EXPECT_TRUE(throws_with<ShapeError>("stack: pieces 0 and 1 have shapes [2] and [3]", [] {
    return stack({ones({2}), ones({3})});
  }));
  EXPECT_TRUE(throws_with<ShapeError>("32 axes", [] { return stack({ones(Shape(32, 1))}); }));
}

TEST(EveryJoin, KeepsEachDtypeEvenUnderStrictBroadcasting) {
  const Scope strict = strict_broadcasting();
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
    const Tensor x = tensor({{1, 0, 1}, {0, 0, 1}}, dtype);
    for (const Tensor& again : {cat(split(x, 2, 1), 1), stack(unbind(x, 1), 1)}) {
      EXPECT_SAME(again, x);
      EXPECT_EQ(again.dtype(), dtype);
    }
  }
}

TEST(EveryJoin, MovesNaNAndInfinityWithoutSpreadingThem) {
  const Tensor x = leaf({NAN, INFINITY, 1});
  const Tensor again = stack(unbind(x));
  EXPECT_SAME(again, x);
  again.backward(tensor({1, NAN, -INFINITY}));
  EXPECT_SAME(x.grad(), {1, NAN, -INFINITY});
}

}  // namespace
}  // namespace gradus
