#include <gradus/reduce.hpp>
#include <tests/random_pictures.hpp>

namespace gradus::test {
namespace {

TEST(WindowViews, AreCountedAlongEachAxis) {
  EXPECT_EQ(window_count(5, 5, 1, 0, 1), 1) << "A window that just fits has one place.";
  EXPECT_EQ(window_count(5, 3, 1, 0, 1), 3) << "In 5, a window of 3 starts at 0, 1 or 2.";
  EXPECT_EQ(window_count(5, 3, 1, 1, 1), 5) << "Padding is added at both ends.";
  EXPECT_EQ(window_count(7, 3, 2, 0, 1), 3) << "In 7, with stride 2, it starts at 0, 2 or 4.";
  EXPECT_EQ(window_count(8, 3, 2, 0, 1), 3) << "A last place that does not fit is left out.";
  EXPECT_EQ(window_count(7, 3, 1, 0, 2), 3)
      << "Three elements have only two gaps between them: with dilation 2 they span 5.";
}

TEST(WindowViews, ShowEachWindowWithoutCopying) {
  const Array x = counting({1, 1, 2, 3});
  const Array all = detail::window_view(x, 2, 1, 1);
  ASSERT_EQ(all.shape(), (Shape{1, 1, 1, 2, 2, 2})) << "The axes are [N, C, OH, OW, KH, KW].";
  EXPECT_SAME(all[0][0][0], {{{0, 1}, {3, 4}}, {{1, 2}, {4, 5}}});
  EXPECT_TRUE(shares_storage(all, x)) << "Give the new Array the storage of x.";
}

TEST(WindowViews, StrideMovesTheWindowAndDilationSpreadsIt) {
  const Array row = counting({1, 1, 1, 7});
  EXPECT_SAME(detail::window_view(row, {1, 2}, 3, 1).squeeze(), {{0, 1}, {3, 4}})
      << "The stride is the step from one place to the next, and not within a window.";
  EXPECT_SAME(detail::window_view(row, {1, 2}, 1, 5).squeeze(), {{0, 5}, {1, 6}})
      << "The dilation is the step within a window.";
}

TEST(WindowViews, CanBeTakenOfAView) {
  const Array x = counting({2, 1, 2, 2});
  EXPECT_SAME(detail::window_view(x[slice(1, 2)], 2, 1, 1).squeeze(), {{4, 5}, {6, 7}})
      << "A slice does not begin where its storage does. Keep the offset of x.";
  EXPECT_SAME(detail::window_view(x[slice(0, 1)].T(), 2, 1, 1).squeeze(), {{0, 2}, {1, 3}})
      << "x need not be contiguous. Build on its strides, and not on its shape.";
}

TEST(WindowViews, AreCountedInARowThatWasMadeToFitThem) {
  for_random_cases([](Generator& random) {
    const int64_t places = random.integer(1, 50), size = random.integer(1, 8);
    const int64_t stride = random.integer(1, 6), dilation = random.integer(1, 4);
    const int64_t last = (places - 1) * stride + (size - 1) * dilation;  // the last pixel covered
    const int64_t padding = random.integer(0, last / 2 + 1), spare = random.integer(0, stride);
    const int64_t extent = last + 1 + spare - 2 * padding;
    EXPECT_EQ(window_count(extent, size, stride, padding, dilation), places)
        << "extent " << extent << ", size " << size << ", stride " << stride << ", padding "
        << padding << ", dilation " << dilation
        << ". Pad both ends, and leave out a place that does not fit.";
  });
}

TEST(WindowViews, HoldThePixelsThatTheyCover) {
  for_random_scenes([](const Scene& s, Generator& random) {
    const Array x = random_view(random, s.shape);
    const Tensor all = windows(x, s.size, s.slide);
    const Pair places = s.places();
    ASSERT_EQ(all.shape(), (Shape{s.shape[0], s.shape[1], places.down, places.across, s.size.down,
                                  s.size.across}))
        << "Are down and across mixed up?";
    Ints i(6, 0);
    for (const double found : all.to_vector()) {
      const Pair at = s.pixel(i[2], i[3], i[4], i[5]);
      ASSERT_EQ(found, s.is_inside(at) ? x.at({i[0], i[1], at.down, at.across}) : 0)
          << "at " << i << ". Are down and across mixed up?";
      next_index(i, all.shape());
    }
  });
}

TEST(Windows, GiveAPixelTheGradientOfAllItsAppearances) {
  const Tensor x = random_leaf({1, 1, 3, 4});
  windows(x, 2).sum().backward();
  EXPECT_SAME(x.grad().squeeze(), {{1, 2, 2, 1}, {2, 4, 4, 2}, {1, 2, 2, 1}});
  for (const Slide& slide :
       {Slide{}, Slide{{2, 1}, {0, 1}, {1, 2}}, Slide{{1, 2}, {1, 0}, {2, 1}}}) {
    EXPECT_GRADIENTS([&](const Tensors& in) { return windows(in[0], {2, 3}, slide); }, {x});
  }
}

TEST(Windows, RefuseWhatMakesNoSense) {
  const auto of = [](const Shape& shape, Pair size, const Slide& slide = {}) {
    return [=] { return windows(zeros(shape), size, slide); };
  };
  const Shape shape = {1, 1, 4, 6};
  EXPECT_TRUE(throws_with<ShapeError>("windows: needs pictures [N, C, H, W]", of({1, 4, 6}, 2)));
  EXPECT_TRUE(throws_with<ShapeError>("not [1, 1, 1, 4, 6]", of({1, 1, 1, 4, 6}, 1)));
  for (const Pair bad : {Pair(0, 1), Pair(1, 0), Pair(-1), Pair(1, (1 << 30) + 1)}) {
    EXPECT_TRUE(throws_with<ValueError>("window " + to_string(bad), of(shape, bad)));
    EXPECT_TRUE(throws_with<ValueError>("stride " + to_string(bad), of(shape, 1, {.stride = bad})));
    EXPECT_TRUE(
        throws_with<ValueError>("dilation " + to_string(bad), of(shape, 1, {.dilation = bad})));
  }
  EXPECT_TRUE(throws_with<ValueError>("padding [0, -1]", of(shape, 1, {.padding = {0, -1}})));
  EXPECT_TRUE(
      throws_with<ShapeError>("[5, 6] with dilation [1, 1] does not fit", of(shape, {5, 6})));
  EXPECT_TRUE(throws_with<ShapeError>("does not fit", of(shape, {4, 7})));
  EXPECT_TRUE(throws_with<ShapeError>("does not fit", of(shape, 2, {1, {1, 2}, {6, 1}})));
  EXPECT_TRUE(throws_with<ShapeError>("does not fit", of(shape, 2, {1, {2, 1}, {1, 8}})));
  EXPECT_EQ(of(shape, 2, {.stride = 1 << 30})().numel(), 4);
}

TEST(Windows, AreNotCountedWhereThereIsNoPlace) {
  for (const Ints& a : std::vector<Ints>{{5, 0, 1, 0, 1},
                                         {5, 3, 0, 0, 1},
                                         {5, 3, 1, -1, 1},
                                         {5, 3, 1, 0, 0},
                                         {-1, 1, 1, 5, 1},
                                         {2, 3, 2, 0, 1},
                                         {2, 3, 2, 1, 2},
                                         {INT64_MAX, 1, 1, 1, 1}}) {
    EXPECT_TRUE(throws_with<ValueError>("has no place", [&] {
      return window_count(a[0], a[1], a[2], a[3], a[4]);
    })) << a;
  }
  EXPECT_EQ(window_count(0, 1, 1, 1, 1), 2) << "A window may see nothing but padding.";
}

TEST(Padding, PutsABorderRoundTheLastTwoAxes) {
  EXPECT_SAME(pad2d(tensor({{1, 2}}), {1, 0}), {{0, 0}, {1, 2}, {0, 0}});
  EXPECT_SAME(pad2d(tensor({{{1}}, {{2}}}), {0, 2}, 9), {{{9, 9, 1, 9, 9}}, {{9, 9, 2, 9, 9}}});
  EXPECT_SAME(pad2d(zeros({0, 1}), 1, 7), full({2, 3}, 7));
  EXPECT_EQ(pad2d(zeros({2, 2}, uint8), 1).dtype(), uint8);
  EXPECT_GRADIENTS(
      [](const Tensors& in) {
        return pad2d(in[0].T(), {1, 2}, 3);
      },
      {random_leaf({2, 2, 3})});
}

TEST(Padding, RefusesWhatMakesNoSense) {
  EXPECT_TRUE(throws_with<ShapeError>("not [3]", [] { return pad2d(zeros({3}), 1); }));
  EXPECT_TRUE(throws_with<ValueError>("not [1, -1]", [] { return pad2d(zeros({3, 3}), {1, -1}); }));
}

}  // namespace
}  // namespace gradus::test
