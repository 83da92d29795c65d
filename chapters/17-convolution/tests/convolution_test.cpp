#include <gradus/conv_layers.hpp>
#include <gradus/parallel.hpp>
#include <gradus/reduce.hpp>
#include <gradus/tensor_node.hpp>
#include <tests/overwriting.hpp>
#include <tests/random_pictures.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

// Calls visit(output, pixel, weight) for each term of each output's sum, by contiguous position.
template <class Visit>
void for_each_term(const Scene& s, int64_t filters, Visit visit) {
  const int64_t channels = s.shape[1], height = s.shape[2], width = s.shape[3];
  const int64_t taps = s.size.down * s.size.across;
  const Pair places = s.places();
  const int64_t area = places.down * places.across;
  for (int64_t place = 0; place < area; ++place) {
    for (int64_t tap = 0; tap < taps; ++tap) {
      const Pair at = s.pixel(place / places.across, place % places.across, tap / s.size.across,
                              tap % s.size.across);
      if (!s.is_inside(at)) continue;
      for (int64_t plane = 0; plane < s.shape[0] * channels; ++plane) {
        for (int64_t o = 0; o < filters; ++o) {
          visit((plane / channels * filters + o) * area + place,
                (plane * height + at.down) * width + at.across,
                (o * channels + plane % channels) * taps + tap);
        }
      }
    }
  }
}

using Convolution = Tensor (*)(const Tensor&, const Tensor&, const Slide&);

Tensor unbiased(const Tensor& x, const Tensor& weight, const Slide& slide) {
  return conv2d(x, weight, {}, slide);
}

// The values and both gradients, against the sums that define them.
void expect_definition(Convolution convolve, const Scene& s, int64_t filters, DType dtype,
                       Generator& random) {
  const Shape shape = {s.shape[0], filters, s.places().down, s.places().across};
  const Tensor x = whole_numbers(random, s.shape, dtype),
               w = whole_numbers(random, {filters, s.shape[1], s.size.down, s.size.across}, dtype),
               upstream = whole_numbers(random, shape, dtype);
  const std::vector<double> xs = x.to_vector(), ws = w.to_vector(), us = upstream.to_vector();
  const Array y = zeros(shape, float64), dx = zeros(x.shape(), float64),
              dw = zeros(w.shape(), float64);
  double *ys = y.write<double>(), *dxs = dx.write<double>(), *dws = dw.write<double>();
  for_each_term(s, filters, [&](int64_t output, int64_t pixel, int64_t weight) {
    ys[output] += xs[pixel] * ws[weight];
    dxs[pixel] += us[output] * ws[weight];
    dws[weight] += us[output] * xs[pixel];
  });

  x.set_requires_grad(requires_grad);
  w.set_requires_grad(requires_grad);
  const Tensor found = convolve(x, w, s.slide);
  ASSERT_EQ(found.shape(), shape) << "Is the slide passed on, and are KH and KW in that order?";
  ASSERT_SAME(found, y);
  EXPECT_EQ(found.dtype(), dtype);
  ASSERT_TRUE(found.requires_grad()) << "Use Tensor ops only, with no data().";
  found.backward(upstream);
  EXPECT_SAME(x.grad(), dx);
  EXPECT_SAME(w.grad(), dw);
}

TEST(PlainConvolution, IsADotProductAtEachPlace) {
  const Tensor x = picture({{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 0, 1, 2}});
  EXPECT_SAME(plain_conv2d(x, picture({{1000, 100}, {10, 1}})),
              picture({{1256, 2367, 3478}, {5690, 6701, 7812}}))
      << "The digits show what each weight met. The result is [N, O, OH, OW].";
}

TEST(PlainConvolution, AddsUpAllTheChannelsOfOnePlace) {
  const Tensor x = tensor({{1, 2, 3}, {4, 5, 6}}, float64).reshape({1, 2, 1, 3});
  const Tensor w = tensor({1000, 100, 10, 1}, float64).reshape({1, 2, 1, 2});
  EXPECT_SAME(plain_conv2d(x, w), picture({{1245, 2356}}))
      << "A row is one place's windows from every channel. Use permute to bring C next to KH and "
         "KW before you flatten: reshape alone moves no number.";
}

TEST(PlainConvolution, MakesAChannelForEachFilter) {
  const Tensor w = tensor({1, 10}, float64).reshape({2, 1, 1, 1});
  EXPECT_SAME(plain_conv2d(picture({{1, 2, 3}}), w)[0], {{{1, 2, 3}}, {{10, 20, 30}}})
      << "The product has the filters last. Move that axis with permute, and not with reshape.";
}

TEST(PlainConvolution, MovesTheWindowAsItIsTold) {
  EXPECT_SAME(plain_conv2d(picture({{1, 2, 3}}), picture({{10, 1}}), {2, {0, 1}}),
              picture({{1, 23}}))
      << "With a stride of 2 and a padding of [0, 1]. Pass the slide on to `windows`.";
}

TEST(PlainConvolution, FollowsTheDefinitionAPixelAtATime) {
  for_random_cases(
      [](Generator& random) {
        Scene s = random_scene(random);
        s.slide = {};
        s.shape[2] += s.size.down - 1;
        s.shape[3] += s.size.across - 1;
        SCOPED_TRACE(s.text());
        expect_definition(plain_conv2d, s, random.integer(1, 4), float64, random);
      },
      20);
}

TEST(PlainConvolution, FollowsTheDefinitionWithAnySlide) {
  for_random_scenes([](const Scene& s, Generator& random) {
    const int64_t filters = random.integer(1, 4);
    expect_definition(plain_conv2d, s, filters, either_float(random), random);
  });
}

TEST(Convolution, FollowsTheDefinition) {
  for_random_scenes([](const Scene& s, Generator& random) {
    const int64_t filters = random.integer(1, 4);
    expect_definition(unbiased, s, filters, either_float(random), random);
  });
}

TEST(Convolution, FollowsItOnLargerCases) {
  Generator random(seed());
  const std::vector<std::pair<Scene, int64_t>> cases = {
      {{{17, 2, 3, 4}, 2, {}}, 2},  // batches that do not share out evenly
      {{{35, 1, 3, 3}, 3, {1, 1}}, 3},
      {{{2, 1, 28, 28}, 5, {1, 2}}, 16},  // a network's first layer, and its second
      {{{2, 16, 14, 14}, 3, {1, 1}}, 32},
      {{{1, 3, 5, 70}, {2, 7}, {{1, 2}, {0, 3}}}, 5},  // long rows
      {{{1, 35, 4, 5}, 1, {}}, 19},
      {{{1, 2, 3, 4}, 3, {1, 6, 6}}, 2}};  // only the middle of the window ever sees a pixel
  for (const auto& [scene, filters] : cases) {
    SCOPED_TRACE(scene.text());
    expect_definition(unbiased, scene, filters, float32, random);
  }
}

TEST(Convolution, AgreesWithPyTorch) {
  const Tensor x = jumbled({1, 2, 4, 5}, 7, 11), w = jumbled({2, 2, 2, 3}, 5, 7);
  const Tensor bias = leaf({10, 20});
  const Tensor y = conv2d(x, w, bias, {.stride = {2, 1}, .padding = {1, 2}, .dilation = {1, 3}});
  ASSERT_SAME(y[0],
              {{{13, 14, 31}, {5, 27, 0}, {-3, 15, 18}}, {{16, 10, 5}, {4, 15, 40}, {36, 17, 12}}});
  y.backward((counting(y.shape()) + 1).to(float64));
  EXPECT_SAME(
      x.grad()[0],
      {{{18, 3, 6, 9, -19}, {-3, -5, -4, -3, -39}, {18, 12, 15, 18, -22}, {-9, -2, -1, 0, -48}},
       {{-36, 18, 18, 18, 3}, {39, 1, -1, -3, -5}, {-45, 18, 18, 18, 12}, {45, -5, -7, -9, -2}}});
  EXPECT_SAME(w.grad().flatten(1), {{-9, 3, -16, -21, -9, 21, 12, 29, 28, -15, -28, 6},
                                    {-27, 12, -25, -75, -9, 75, 39, 74, 64, -24, -91, 6}});
  EXPECT_SAME(bias.grad(), {45, 126});
}

TEST(Convolution, HasGradientsOfBothOrders) {
  const Tensors inputs = {random_leaf({2, 2, 3, 4}), random_leaf({2, 2, 2, 3}), random_leaf({2})};
  for (const Slide& slide : {Slide{.padding = {0, 1}}, Slide{{2, 1}, {1, 2}, {1, 2}}}) {
    const auto function = [&](const Tensors& in) { return conv2d(in[0], in[1], in[2], slide); };
    EXPECT_GRADIENTS(function, inputs);
    EXPECT_TRUE(safe_from_overwriting(function, inputs));
  }
}

TEST(Convolution, ANaNReachesOnlyTheWindowsThatHoldIt) {
  const Tensor x = picture({{1, 1, NAN}, {1, 1, 1}});
  EXPECT_SAME(conv2d(x, picture({{1, 1, 1}}), {}, {.padding = {0, 1}}),
              picture({{2, NAN, NAN}, {2, 3, 2}}));
}

TEST(Convolution, PromotesItsDtypes) {
  const Tensor w = tensor(ones({1, 1, 2, 2}), requires_grad);
  for (const Convolution convolve : {unbiased, plain_conv2d}) {
    const Tensor bytes = convolve(full({1, 1, 2, 2}, 200, uint8), w, {});
    EXPECT_EQ(bytes.dtype(), float32);
    EXPECT_EQ(bytes.item(), 800);
    const Tensor wide = convolve(ones({1, 1, 2, 2}, float64), w, {});
    EXPECT_EQ(wide.dtype(), float64);
    wide.backward();
    EXPECT_EQ(w.grad().dtype(), float32);
  }
}

TEST(Convolution, TakesEmptyAxes) {
  const std::vector<std::array<Shape, 3>> cases = {{{{0, 2, 3, 4}, {1, 2, 2, 2}, {0, 1, 4, 5}}},
                                                   {{{1, 0, 3, 4}, {2, 0, 2, 2}, {1, 2, 4, 5}}},
                                                   {{{1, 2, 3, 4}, {0, 2, 2, 2}, {1, 0, 4, 5}}},
                                                   {{{1, 2, 0, 4}, {1, 2, 2, 2}, {1, 1, 1, 5}}}};
  for (const auto& [pictures, filters, result] : cases) {
    const Tensor x = random_leaf(pictures), w = random_leaf(filters);
    const Tensor y = conv2d(x, w, full({filters[0]}, 7.0), {.padding = 1});
    EXPECT_SAME(y, full(result, 7));
    y.sum().backward();
    EXPECT_SAME(x.grad(), zeros(pictures));
    EXPECT_SAME(w.grad(), zeros(filters));
  }
}

TEST(Convolution, IsOneRecordedOp) {
  const Tensor y = conv2d(random_leaf({1, 2, 4, 4}), random_leaf({3, 2, 2, 2}), zeros({3}));
  EXPECT_EQ(topological_order(*y.node()).size(), 3U)
      << "The graph is two leaves and one op. Did plain_conv2d run?";
}

TEST(Convolution, CutsItsBatchIntoChunksForThreadsToShare) {
  static bool was_cut = false;
  const ToyKernels toy("watched", [] {
    slots::parallel_for.fill([](int64_t count, int64_t grain, ChunkFunction body) {
      was_cut = true;
      slots::parallel_for.plain()(count, grain, body);
    });
  });
  EXPECT_SAME(unbiased(ones({8, 1, 2, 2}), ones({1, 1, 2, 2}), {}), full({8, 1, 1, 1}, 4));
  EXPECT_TRUE(was_cut);
}

TEST(Convolution, RefusesWhatMakesNoSense) {
  const Tensor x = zeros({1, 3, 4, 5}), w = zeros({2, 3, 2, 2});
  for (const Convolution convolve : {unbiased, plain_conv2d}) {
    const auto of = [=](const Tensor& pictures, const Tensor& filters, const Slide& slide = {}) {
      return [=] { return convolve(pictures, filters, slide); };
    };
    EXPECT_TRUE(throws_with<ShapeError>("conv2d: needs pictures", of(x[0], w)));
    EXPECT_TRUE(throws_with<ShapeError>("conv2d: needs filters", of(x, w[0])));
    EXPECT_TRUE(throws_with<ShapeError>("want 3 channels, but the pictures [1, 4, 5, 3] have 4",
                                        of(x.permute({0, 2, 3, 1}), w)));
    EXPECT_TRUE(throws_with<ShapeError>("conv2d: a window of [5, 4]", of(x, zeros({2, 3, 5, 4}))));
    EXPECT_TRUE(throws_with<ValueError>("conv2d: the window", of(x, w, {.stride = 0})));
    EXPECT_TRUE(throws_with<DTypeError>("works on floats", of(x.to(uint8), w.to(int64))));
  }
  for (const Shape& shape : {Shape{3}, Shape{1}, Shape{2, 1}}) {
    EXPECT_TRUE(throws_with<ShapeError>("bias of [2], not " + to_string(shape),
                                        [&] { return conv2d(x, w, zeros(shape)); }));
  }
}

TEST(ConvolutionLayer, AppliesItsFiltersWithItsSlide) {
  nn::Conv2d layer(1, 1, {1, 2}, {.stride = 2, .padding = {0, 1}});
  layer.weight.assign_(picture({{10, 1}}));
  layer.bias.assign_(100);
  EXPECT_SAME(layer(picture({{1, 2, 3}})), picture({{101, 123}}));
}

TEST(ConvolutionLayer, StartsWithinABoundSetByTheSizeOfAFilter) {
  const nn::Conv2d layer(2, 500, {2, 4});
  EXPECT_EQ(layer.weight.shape(), (Shape{500, 2, 2, 4}));
  EXPECT_EQ(layer.bias.shape(), Shape{500});
  for (const Tensor& weight : layer.parameters()) {
    EXPECT_NEAR(weight.max().item(), 0.24, 0.0101);
    EXPECT_NEAR(weight.min().item(), -0.24, 0.0101);
  }
  EXPECT_EQ(layer.describe(), "Conv2d(2, 500, 2x4)");
  const nn::Conv2d bare(3, 4, 5, {}, nn::no_bias);
  EXPECT_EQ(bare.parameter_count(), 300);
  EXPECT_EQ(bare.describe(), "Conv2d(3, 4, 5x5, no_bias)");
}

}  // namespace
}  // namespace gradus::test
