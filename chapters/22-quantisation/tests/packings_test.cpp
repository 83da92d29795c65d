// What each packing is called, what it can hold, and how its scale is chosen.
#include <gradus/packed_part.hpp>
#include <tests/every_set.hpp>

namespace gradus::test {
namespace {

// `kvalues_iq4nl`, from ggml.
constexpr Levels ggml_levels = {-127, -104, -83, -65, -49, -35, -22, -10,
                                1,    13,   25,  38,  53,  69,  89,  113};

TEST(Packings, HaveGgufsNamesNumbersAndSizes) {
  const std::vector<std::tuple<std::string, int, int64_t>> cases = {
      {"f32", 0, 384},  {"f16", 1, 192}, {"bf16", 30, 192},
      {"q8_0", 8, 102}, {"q4_0", 2, 54}, {"iq4_nl", 20, 54}};
  for (const auto& [name, number, bytes] : cases) {
    const Packing packing = packing_named(name);
    EXPECT_EQ(static_cast<int>(packing), number);
    EXPECT_EQ(to_string(packing), name);
    EXPECT_EQ(row_bytes(packing, 96), bytes);
    EXPECT_EQ(has_blocks(packing), bytes < 192);
  }
  EXPECT_EQ(packing_named("IQ4_NL"), Packing::iq4_nl);
  EXPECT_THROW(packing_named("q4"), ValueError);
  EXPECT_EQ((std::vector{packing_of(32), packing_of(16), packing_of(8), packing_of(4)}),
            (std::vector{Packing::f32, Packing::f16, Packing::q8_0, Packing::iq4_nl}));
  EXPECT_THROW(packing_of(5), ValueError);
  EXPECT_EQ(
      (std::vector{dtype_for(Packing::f32), dtype_for(Packing::f16), dtype_for(Packing::bf16)}),
      (std::vector{float32, float16, bfloat16}));
  EXPECT_THROW(dtype_for(Packing::q8_0), ValueError);
}

TEST(Packings, AStripStopsAtTheLastRow) {
  const PackedMatrix matrix = pack(ones({5, 32}), Packing::q4_0);
  const PackedRows strip = matrix.all().strip(3, 4);
  EXPECT_EQ((Ints{strip.first - matrix.all().first, strip.rows, strip.columns}), (Ints{54, 2, 32}));
  EXPECT_EQ(matrix.all().strip(1, 3).rows, 3);
}

TEST(Packings, TablesAndValuesKeep8BitsAndRowsThatAreNotBlocksKeep16) {
  EXPECT_EQ(packing_for("blocks.0.up", 64, Packing::q4_0), Packing::q4_0);
  EXPECT_EQ(packing_for("blocks.0.value", 64, Packing::q4_0), Packing::q8_0);
  EXPECT_EQ(packing_for("head", 64, Packing::iq4_nl), Packing::q8_0);
  EXPECT_EQ(packing_for("head", 48, Packing::q8_0), Packing::f16);
  EXPECT_EQ(packing_for("head", 48, Packing::bf16), Packing::bf16);
}

TEST(Packings, WeightsThatLieOnTheLevelsAreKeptExactly) {
  for (const Packing packing : {Packing::q4_0, Packing::iq4_nl}) {
    const Array weights = generate({3, 64}, float32, cpu, [&](int64_t i) {
      const int64_t number = (i + i / 16) % 16, scale = i / 32 + 1;
      return 0.25 * scale * (packing == Packing::q4_0 ? number - 8 : ggml_levels[number]);
    });
    const PackedMatrix packed = pack(weights, packing);
    EXPECT_EQ(packed.bytes.numel(), 6 * 18);
    EXPECT_SAME(unpack(packed), weights);
  }
}

TEST(Packings, EachHoldsWeightsUpToItsLimitAndNoFurther) {
  for (const Packing packing : packings) {
    const float most = packing == Packing::f32 || packing == Packing::bf16 ? 3.38e38F : 65504;
    EXPECT_NO_THROW(pack(full({1, 32}, -most), packing));
    for (const int64_t place : {0, 63}) {
      const Array weights = generate({2, 32}, float32, cpu, [&](int64_t i) {
        return i == place ? -std::nextafter(most, INFINITY) : 0.0F;
      });
      EXPECT_THROW(pack(weights, packing), ValueError) << to_string(packing);
    }
  }
}

TEST(Packings, OnlyAMatrixWithSomethingInItIsPackedAndItIsCopied) {
  for (const Shape& shape : {Shape{32}, Shape{1, 32, 32}, Shape{0, 32}}) {
    EXPECT_TRUE(
        throws_with<ShapeError>("needs a matrix", [&] { return pack(ones(shape), Packing::f32); }));
  }
  EXPECT_TRUE(throws_with<ShapeError>("a row of 3 weights", [] {
    return pack(ones({32, 3}), Packing::q4_0);
  }));
  const Array weights = ones({2, 3});
  EXPECT_FALSE(shares_storage(pack(weights, Packing::f32).bytes, weights));
}

TEST(ScaleSearch, TiesGoToTheFirstWeightAndToTheLowerLevel) {
  EXPECT_EQ(plain_scale({1, 4, -4}, even_levels), -0.5);
  EXPECT_EQ(nearest_levels({2.5}, 1, even_levels)[0], 10);
  EXPECT_EQ(nearest_levels({2.5}, 0, even_levels)[0], 8) << "With no scale, a weight counts as 0.";
}

// The least sum of w² (w - s q)² over s, where the q are the levels nearest to w / `rounding`.
Fit least_squares_at(const Weights& weights, double rounding) {
  double wwww = 0, wwwq = 0, wwqq = 0;
  for (const double w : weights) {
    const double q = *std::min_element(ggml_levels.begin(), ggml_levels.end(), [&](int a, int b) {
      return std::abs(w - a * rounding) < std::abs(w - b * rounding);
    });
    wwww += w * w * w * w;
    wwwq += w * w * w * q;
    wwqq += w * w * q * q;
  }
  return {static_cast<float>(wwwq / wwqq), static_cast<float>(wwww - wwwq * wwwq / wwqq)};
}

TEST(ScaleSearch, TheBestIsSoughtInStepsOf1PercentUpTo7EitherWay) {
  Generator random(1);
  for (int block = 0; block < 300; ++block) {
    Weights weights{-1};
    for (int i = 1; i < block_size; ++i) weights[i] = 1.9 * random.uniform() - 0.95;
    Fit best{0, INFINITY};
    for (int percent = 93; percent <= 107; ++percent) {
      const Fit fit = least_squares_at(weights, percent / 12700.0);
      if (fit.error < best.error) best = fit;
    }
    ASSERT_NEAR(best_scale(weights, bell_levels), best.scale, 1e-7) << "in block " << block;
  }
}

}  // namespace
}  // namespace gradus::test
