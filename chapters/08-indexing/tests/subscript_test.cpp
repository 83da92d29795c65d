// The expected values and shapes are NumPy's.
#include <tests/random_indices.hpp>

namespace gradus::test {
namespace {

TEST(Subscripts, GiveTheWorkedValuesAndGradients) {
  const Tensor x = leaf({1, 2, 3});
  EXPECT_SAME(x[1] * x[1], 4);
  EXPECT_SAME(grad_through(x, x[1] * x[1]), {0, 4, 0});
  EXPECT_SAME(x[tensor({0, 0, 2})], {1, 1, 3});
  EXPECT_SAME(grad_through(x, x[tensor({0, 0, 2})]), {2, 0, 1});
  EXPECT_SAME(x[tensor({true, false, true})], {1, 3});
  EXPECT_SAME(grad_through(x, x[tensor({true, false, true})]), {1, 0, 1});
  EXPECT_SAME(grad_through(x, x[tensor({2, 0, 2, -1})], {1, 10, 100, 1000}), {10, 0, 1101});
}

TEST(Subscripts, WithoutATensorGiveAView) {
  const Tensor x = counting({2, 3, 4});
  const Tensor y = x[{new_axis, ellipsis, slice(none, none, -2), new_axis}];
  EXPECT_EQ(y.shape(), Shape({1, 2, 3, 2, 1}));
  EXPECT_TRUE(shares_storage(x, y));
  EXPECT_SAME(x[{1, ellipsis, -1}], {15, 19, 23});
  EXPECT_SAME(x[{1, 2, ellipsis, 3}], 23) << "An ellipsis may stand for no axes.";
  EXPECT_SAME(x[ellipsis], x);
  EXPECT_SAME(tensor(7)[new_axis], {7});
  EXPECT_SAME(subscript(x, {}), x);
  EXPECT_FALSE(shares_storage(x, x[tensor(0)]));
}

TEST(Subscripts, PairUpTheirLists) {
  const Scope strict = strict_broadcasting();
  const Tensor x = counting({3, 4});
  EXPECT_SAME(x[{array({0, 2}), array({1, -1})}], {1, 11});
  EXPECT_SAME(x[{tensor({{0}, {2}}), tensor({1, 3})}], {{1, 3}, {9, 11}});
  EXPECT_SAME(x[{tensor({2, 0}), 1}], {9, 1});
  EXPECT_SAME(x[{slice(none, none, -2), tensor({3, 3}, uint8)}], {{11, 11}, {3, 3}});
  EXPECT_SAME(Tensor(counting({20, 20}))[{tensor(19, uint8), tensor(19, uint8)}], 399)
      << "Small indices must not wrap round on their way to a flat position.";
}

TEST(Subscripts, PutTheListsAxesFirstIfSomethingStandsBetweenThem) {
  const Tensor x = counting({2, 3, 4, 5});
  const Tensor i = zeros({7}, int64);
  EXPECT_EQ((x[{slice(), i, i}].shape()), Shape({2, 7, 5}));
  EXPECT_EQ((x[{slice(), i, slice(), i}].shape()), Shape({7, 2, 4}));
  EXPECT_EQ((x[{slice(), i, new_axis, i}].shape()), Shape({7, 2, 1, 5}));
  EXPECT_EQ((x[{0, slice(), i}].shape()), Shape({7, 3, 5})) << "A number counts as a list.";
  EXPECT_EQ((x[{slice(), slice(), i, ellipsis, i}].shape()), Shape({7, 2, 3}))
      << "Even an ellipsis of no axes stands between them.";
  EXPECT_SAME(Tensor(counting({2, 3, 4}))[{tensor({1, 0}), slice(), tensor({0, 3})}],
              {{12, 16, 20}, {3, 7, 11}});
}

TEST(Subscripts, TakeAMaskForTheListsOfItsTruePlaces) {
  const Tensor x = counting({2, 3});
  EXPECT_SAME(x[x > 1], {2, 3, 4, 5});
  EXPECT_SAME(x.T()[x.T() > 1], {3, 4, 2, 5});
  EXPECT_SAME(x[{ellipsis, tensor({true, false, true})}], {{0, 2}, {3, 5}});
  EXPECT_SAME(x[{tensor({1, 0}), tensor({true, false, true})}], {3, 2});
  EXPECT_EQ(x[x > 9].shape(), Shape({0}));
  EXPECT_EQ(x[tensor(true)].shape(), Shape({1, 2, 3}));
  EXPECT_EQ((x[{slice(), tensor(false)}].shape()), Shape({2, 0, 3}));
}

TEST(Subscripts, FindTheElementsThatTheirListsName) {
  for_random_views(1, [](const Array& x, Generator& random) {
    std::vector<Array> lists;
    for (const int64_t extent : x.shape())
      lists.push_back(random_indices(random, {3}, 2 * extent) - extent);
    const Tensor y = subscript(x, {lists.begin(), lists.end()});
    for (int64_t i = 0; i < 3; ++i) {
      Ints index;
      for (const Array& list : lists) index.push_back(list.at<int64_t>({i}));
      EXPECT_EQ(y.at({i}), x.at(index));
    }
  });
}

TEST(Subscripts, AgreeWithNudgingInAMixture) {
  const auto mixed = [](const Tensors& in) {
    return exp(in[0])[{tensor({{1}, {1}}), slice(none, none, -1), new_axis, in[1]}];
  };
  const Tensors inputs = {random_leaf({2, 2, 3}), tensor({true, false, true})};
  EXPECT_GRADIENTS(mixed, inputs);
  EXPECT_TRUE(safe_from_overwriting(mixed, inputs));
}

TEST(SubscriptErrors, NameTheAxisOfTheTensorAsItWasGiven) {
  const Tensor x = ones({2, 3});
  EXPECT_TRUE(throws_with<IndexError>("index -4 is out of range for axis 1, of extent 3", [&] {
    return x[{new_axis, 0, tensor({-4})}];
  }));
  EXPECT_TRUE(throws_with<IndexError>("axis 1", [&] { return x[{0, ellipsis, 3}]; }));
  EXPECT_TRUE(
      throws_with<IndexError>("a mask of shape [2] does not match [3], from axis 1 on", [&] {
        return x[{ellipsis, ones({2}, boolean)}];
      }));
}

TEST(SubscriptErrors, IncludeIndicesThatMakeNoSense) {
  const Tensor x = ones({2, 3});
  EXPECT_TRUE(throws_with<IndexError>("only one ellipsis", [&] {
    return x[{ellipsis, ellipsis}];
  }));
  EXPECT_TRUE(throws_with<IndexError>("3 indices are too many for shape [2, 3]", [&] {
    return x[{x > 0, 0}];
  }));
  EXPECT_TRUE(
      throws_with<DTypeError>("must be integers, not float32", [&] { return x[tensor({0.0})]; }));
  EXPECT_TRUE(throws_with<ShapeError>("indexing: cannot broadcast [2] with [3]", [&] {
    return x[{tensor({0, 1}), tensor({0, 1, 2})}];
  }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [&] { return x[Tensor()]; }));
}

TEST(AssignAt, WritesWhereSquareBracketsWouldRead) {
  const Tensor x = tensor({{-1, 2, -3}, {4, -5, 6}});
  EXPECT_TRUE(throws_with<ValueError>("temporary copy", [&] { x[x < 0].assign_(0); }));
  assign_at_(x, {x < 0}, 0);
  EXPECT_SAME(x, {{0, 2, 0}, {4, 0, 6}});
  assign_at_(x.T(), {tensor({2, 0, 2}), slice(none, none, -1)}, tensor({{1, 2}, {3, 4}, {5, 6}}));
  EXPECT_SAME(x, {{4, 2, 6}, {3, 0, 5}}) << "Of two numbers for one place, the later stays.";
  assign_at_(x, {tensor({1, 0})}, x);
  EXPECT_SAME(x, {{3, 0, 5}, {4, 2, 6}}) << "The source may overlap the target.";
}

TEST(AssignAt, RefusesWhatAssignDoes) {
  const Tensor x = leaf({1, 2}), first = tensor({0});
  EXPECT_THROW(assign_at_(x * 2, {first}, 0), GradError);
  EXPECT_THROW(assign_at_(broadcast_to(x.detach(), {2, 2}), {first}, 0), ValueError);
  EXPECT_THROW(assign_at_(x, {first}, ones({2})), ShapeError);
  EXPECT_SAME(x, {1, 2});
}

}  // namespace
}  // namespace gradus::test
