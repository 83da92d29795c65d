#include <gradus/conv_layers.hpp>
#include <gradus/reduce.hpp>
#include <practice/plain_pooling.hpp>
#include <tests/overwriting.hpp>
#include <tests/random_pictures.hpp>

namespace gradus::test {
namespace {

using practice::plain_avg_pool;
using practice::plain_max_pool;

Tensor tiles() { return picture({{1, 2, 0, -4, 9}, {5, 4, -3, -1, 9}, {9, 9, 9, 9, 9}}); }

// Each window's mean and largest pixel, and the gradient that the first such pixel earns.
struct Pooled {
  Array mean, max, upstream, grad;
};

Pooled pool_by_hand(const Scene& s, const Array& x) {
  const Shape shape = {s.shape[0], s.shape[1], s.places().down, s.places().across};
  const Pooled result = {zeros(shape, float64), zeros(shape, float64),
                         (counting(shape) + 1).to(x.dtype()), zeros(s.shape, float64)};
  for (const Ints& place : every_index(shape)) {
    double total = 0, best = -HUGE_VAL;
    Ints winner;
    for (int64_t k = 0; k < s.size.down * s.size.across; ++k) {
      const Pair at = s.pixel(place[2], place[3], k / s.size.across, k % s.size.across);
      if (!s.is_inside(at)) continue;
      const Ints pixel = {place[0], place[1], at.down, at.across};
      total += x.at(pixel);
      if (x.at(pixel) > best) winner = pixel;
      best = std::max(best, x.at(pixel));
    }
    result.mean.set(place, total / static_cast<double>(s.size.down * s.size.across));
    result.max.set(place, best);
    if (!winner.empty())
      result.grad.set(winner, result.grad.at(winner) + result.upstream.at(place));
  }
  return result;
}

TEST(PlainPooling, GivesOneNumberForEachWindow) {
  EXPECT_SAME(plain_avg_pool(tiles(), 2, {.stride = 2}), picture({{3, -2}}))
      << "Of [N, C, OH, OW, KH, KW], the last two axes run within a window.";
  EXPECT_SAME(plain_max_pool(tiles(), 2, {.stride = 2}), picture({{5, 0}}))
      << "Of [N, C, OH, OW, KH, KW], the last two axes run within a window.";
}

TEST(PlainPooling, PaddingNeverWinsAMaximum) {
  const Tensor x = picture({{-3, -1e300}});
  const Tensor y = plain_max_pool(x, {1, 2}, {.padding = {0, 1}});
  ASSERT_EQ(y.shape(), (Shape{1, 1, 1, 3})) << "Is the picture padded exactly once?";
  EXPECT_SAME(y, picture({{-3, -3, -1e300}})) << "Pad with minus infinity: 0 beats these pixels.";
}

TEST(PlainPooling, TheMeanFollowsTheDefinition) {
  for_random_scenes(
      [](const Scene& s, Generator& random) {
        const Array x = whole_numbers(random, s.shape, float64);
        EXPECT_CLOSE(plain_avg_pool(x, s.size, s.slide), pool_by_hand(s, x).mean)
            << "Does the whole slide reach `windows`? Padding counts as zeros.";
      },
      100);
}

TEST(PlainPooling, TheMaximumFollowsTheDefinition) {
  for_random_scenes(
      [](const Scene& s, Generator& random) {
        const Array x = whole_numbers(random, s.shape, float64);
        EXPECT_SAME(plain_max_pool(x, s.size, s.slide), pool_by_hand(s, x).max)
            << "Do the stride and the dilation both reach `windows`?";
      },
      100);
}

TEST(PlainPooling, IsRecorded) {
  const Tensor x = jumbled({1, 1, 3, 4}, 5, 13);
  for (const auto pool : {plain_avg_pool, plain_max_pool}) {
    EXPECT_GRADIENTS([&](const Tensors& in) { return pool(in[0], 2, {.padding = 1}); }, {x});
  }
}

TEST(Pooling, ByDefaultTheWindowsDoNotOverlap) {
  EXPECT_SAME(max_pool2d(tiles(), 2), picture({{5, 0}}));
  EXPECT_SAME(avg_pool2d(tiles(), 2), picture({{3, -2}}));
  EXPECT_SAME(nn::MaxPool2d({1, 4}, {.stride = 1})(tiles()), picture({{2, 9}, {5, 9}, {9, 9}}));
  EXPECT_CLOSE(nn::AvgPool2d({2, 5}, {.stride = 1})(tiles()), picture({{2.2}, {5.9}}));
}

void expect_pooling(const Scene& s, const Array& numbers) {
  const Pooled expected = pool_by_hand(s, numbers);
  const PoolOptions options = {s.slide.stride, s.slide.padding};
  const Tensor x = numbers;
  x.set_requires_grad(requires_grad);
  const Tensor max = max_pool2d(x, s.size, options), mean = avg_pool2d(x, s.size, options);
  ASSERT_SAME(max, expected.max);
  EXPECT_CLOSE(mean, expected.mean, 1e-5);
  EXPECT_EQ(max.dtype(), x.dtype());
  EXPECT_EQ(mean.dtype(), x.dtype());
  max.backward(expected.upstream);
  EXPECT_SAME(x.grad(), expected.grad) << "Of equal pixels, the first gets all the gradient.";
}

TEST(Pooling, FollowsTheDefinition) {
  for_random_scenes([](Scene s, Generator& random) {
    s.slide.dilation = 1;
    s.slide.padding = {std::min(s.slide.padding.down, s.size.down / 2),
                       std::min(s.slide.padding.across, s.size.across / 2)};
    if (s.places().down == 0 || s.places().across == 0) return;
    expect_pooling(s, whole_numbers(random, s.shape, either_float(random)));
  });
}

TEST(Pooling, FollowsItOnWideRowsAndManyPlanes) {
  Generator random(seed());
  for (const Scene& s : {Scene{{1, 2, 5, 75}, 2, {2}}, Scene{{1, 2, 5, 70}, 2, {{1, 2}}},
                         Scene{{1, 2, 4, 41}, 3, {2, 1}}, Scene{{6, 9, 28, 28}, 2, {2}}}) {
    SCOPED_TRACE(s.text());
    expect_pooling(s, whole_numbers(random, s.shape, float32).contiguous());
  }
}

TEST(Pooling, NaNWinsAndMinusInfinityCan) {
  const Tensor x =
      picture({{NAN, 1, 1, NAN, -INFINITY, -INFINITY}, {2, 3, 2, 3, -INFINITY, -INFINITY}});
  x.set_requires_grad(requires_grad);
  const Tensor y = max_pool2d(x, 2);
  EXPECT_SAME(y, picture({{NAN, NAN, -INFINITY}}));
  y.backward(picture({{1, 2, 3}}));
  EXPECT_SAME(x.grad(), picture({{1, 0, 0, 2, 3, 0}, {0, 0, 0, 0, 0, 0}}));
}

TEST(Pooling, HasGradientsOfBothOrders) {
  const Tensor x = jumbled({2, 2, 3, 3}, 11, 37);  // no two are equal
  for (const auto pool : {max_pool2d, avg_pool2d}) {
    for (const PoolOptions& options : {PoolOptions{}, PoolOptions{Pair(1, 2), 1}}) {
      const auto function = [&](const Tensors& in) { return pool(in[0], {2, 3}, options); };
      EXPECT_GRADIENTS(function, {x});
      EXPECT_TRUE(safe_from_overwriting(function, {x}));
    }
  }
}

TEST(Pooling, TakesAnEmptyBatch) {
  for (const auto pool : {max_pool2d, avg_pool2d}) {
    for (const Shape& shape : {Shape{0, 2, 4, 6}, Shape{2, 0, 4, 6}}) {
      const Tensor x = random_leaf(shape), y = pool(x, 2, {});
      EXPECT_EQ(y.shape(), (Shape{shape[0], shape[1], 2, 3}));
      y.sum().backward();
      EXPECT_EQ(x.grad().shape(), shape);
    }
  }
}

TEST(Pooling, RefusesWhatMakesNoSense) {
  const Tensor x = zeros({1, 1, 4, 4});
  for (const auto pool : {max_pool2d, avg_pool2d}) {
    const auto of = [=](const Tensor& input, Pair size, const PoolOptions& options = {}) {
      return [=] { return pool(input, size, options); };
    };
    EXPECT_TRUE(throws_with<ShapeError>("_pool2d: needs pictures", of(x[0], 2)));
    EXPECT_TRUE(throws_with<ShapeError>("does not fit", of(x, 5)));
    EXPECT_TRUE(throws_with<ValueError>("stride [0, 0]", of(x, 2, {.stride = 0})));
    EXPECT_TRUE(throws_with<ValueError>("more than half", of(x, {3, 4}, {.padding = {2, 0}})));
    EXPECT_TRUE(throws_with<ValueError>("more than half", of(x, {4, 3}, {.padding = {0, 2}})));
    EXPECT_TRUE(throws_with<DTypeError>("works on floats", of(x.to(uint8), 2)));
    EXPECT_TRUE(throws_with<ShapeError>("are empty", of(zeros({1, 1, 0, 4}), 2, {.padding = 1})));
    EXPECT_TRUE(throws_with<ShapeError>("are empty", of(zeros({1, 1, 4, 0}), 2, {.padding = 1})));
  }
}

TEST(MaxPool, PaddingTakesNoGradientEvenFromMinusInfinity) {
  const Tensor x = tensor(full({1, 1, 2, 2}, -INFINITY, float64), requires_grad);
  sum(max_pool2d(x, 3, {.stride = 1, .padding = 1})).backward();
  EXPECT_SAME(x.grad(), picture({{4, 0}, {0, 0}})) << "Each window's first real pixel wins.";
}

}  // namespace
}  // namespace gradus::test
