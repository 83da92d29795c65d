// The shapes, strides and dtypes at which a kernel takes another path.
#include <gradus/packed_part.hpp>
#include <tests/every_set.hpp>

namespace gradus::test {
namespace {

TEST(PackedProducts, AnyAxesMayLeadAndTheLastStripMayBeWholeOrNot) {
  Generator random(seed());
  for (const int64_t rows : {70, 256}) {
    const Array weights = spread(random, {rows, 5});
    for (const Shape& shape : {Shape{5}, Shape{2, 3, 5}, Shape{7, 5}}) {
      const Tensor x = tensor(spread(random, shape), requires_grad);
      const Tensor y = packed_linear(x, pack(weights, Packing::f32));
      const Tensor upstream = spread(random, y.shape());
      EXPECT_CLOSE(y, matmul(x.to(float64), weights.T()), 1e-4);
      y.backward(upstream);
      EXPECT_CLOSE(x.grad(), matmul(upstream.to(float64), weights), 3e-4);
    }
  }
}

TEST(PackedProducts, UpToSixTokensAreMultipliedWithoutUnpacking) {
  // Unpacked, the weights are 508 and -508, and either product is infinite.
  const Array weights =
      generate({1, 32}, float32, cpu, [](int64_t i) { return i % 2 == 0 ? 508 : -508; });
  const UsingKernels plain("reference");
  EXPECT_SAME(packed_linear(full({6, 32}, 0x1p120), pack(weights, Packing::q8_0)), zeros({6, 1}));
}

TEST(PackedProducts, TheInputNeedsALastAxisThatFitsAndTheWeightsARow) {
  const PackedMatrix weights = pack(ones({2, 3}), Packing::f32);
  for (const Shape& shape : {Shape{}, Shape{3, 2}}) {
    EXPECT_TRUE(throws_with<ShapeError>("weights of [2, 3] need an input [..., 3]",
                                        [&] { return packed_linear(ones(shape), weights); }));
  }
  EXPECT_THROW(packed_linear(ones({3}), {Packing::f32, 0, 3, zeros({0})}), ShapeError);
}

TEST(PackedProducts, EveryKindOfFloat16IsWidenedExactly) {
  const std::vector<float> values = {0x1p-24F, -0x1p-14F, 65504, -1.5, INFINITY, -INFINITY, 0};
  const Array floats = generate({1, 32}, float32, cpu, [&](int64_t i) { return values[i % 7]; });
  on_every_set([&] { EXPECT_SAME(unpack({Packing::f16, 1, 32, floats.to(float16)}), floats); });
}

TEST(HalfConversions, EachDtypeRoundsToItsOwnStepsFromAnyOther) {
  for (const DType from : {float32, float64, float16}) {
    const Array x = array({{257, -3, 1027}, {259, 0, 5}}, from).T();
    EXPECT_SAME(x.to(bfloat16).to(float64), {{256, 260}, {-3, 0}, {1024, 5}});
    EXPECT_SAME(x.to(float16).to(int64), {{257, 259}, {-3, 0}, {1027, 5}});
  }
  EXPECT_SAME(array({2.5, -3.0}, bfloat16).to(float16).to(float32), {2.5, -3});
  EXPECT_SAME(array({2049, 2051}, int64).to(float16).to(float32), {2048, 2052});
  EXPECT_EQ(to_float16(-1e9), 0xFC00);
}

TEST(HalfConversions, AViewIsReadAndWrittenAtItsOwnOffsetAndSteps) {
  for (const DType dtype : {float16, bfloat16}) {
    const Tensor x = array({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, dtype);
    const Tensor picked = index_select(x.narrow(0, 1, 2), 1, tensor({2, 0, 2}));
    EXPECT_EQ(picked.dtype(), dtype);
    EXPECT_SAME(picked.to(float32), {{6, 4, 6}, {9, 7, 9}});
    EXPECT_SAME(index_select(x.T(), 0, tensor({1, 2})).to(float32), {{2, 5, 8}, {3, 6, 9}});
    x[{slice(), 1}].assign_(tensor({0.5, 1.5, 2.5}));
    const Tensor wide = zeros({3, 3});
    wide.assign_(x);
    EXPECT_SAME(wide, {{1, 0.5, 3}, {4, 1.5, 6}, {7, 2.5, 9}});
  }
}

TEST(FusedEdges, ANormTakesEitherWidthOfFloatAndNoRowsOrColumns) {
  on_every_set([] {
    for (const DType of_x : {float32, float64}) {
      for (const DType of_gain : {float32, float64}) {
        // The means of the squares are 3 and 24.
        const Array x = array({{1, -2, 2}, {2, 8, -2}}, of_x), gain = array({2, 1, 5}, of_gain);
        EXPECT_CLOSE(rms_norm(x, gain, 1), {{1, -1, 5}, {0.8, 1.6, -2}});
      }
    }
    EXPECT_EQ(rms_norm(zeros({0, 3}), ones({3})).shape(), (Shape{0, 3}));
    EXPECT_EQ(rms_norm(zeros({3, 0}), ones({0})).shape(), (Shape{3, 0}));
  });
}

TEST(FusedEdges, TurnsTakeEitherWidthOfFloatAnyStridesAndNoRows) {
  // No turn, a quarter and a half in the first row, and the other way about in the second.
  const Turns turns{array({{1, 0, -1}, {-1, 0, 1}}, float64),
                    array({{0, 1, 0}, {0, -1, 0}}, float64)};
  on_every_set([&] {
    for (const DType dtype : {float32, float64}) {
      const Array x = arange(1, 13).reshape({2, 6}).to(dtype);
      for (const Array& view : {x, x.T().copy().T()}) {
        EXPECT_SAME(rotary(view, turns), {{1, -5, -3, 4, 2, -6}, {-7, 11, 9, -10, -8, 12}});
      }
    }
    EXPECT_EQ(rotary(zeros({2, 0, 4}), turns_at(0, 0, 4)).shape(), (Shape{2, 0, 4}));
  });
}

}  // namespace
}  // namespace gradus::test
