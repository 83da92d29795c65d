#include <gradus/halves.hpp>
#include <gradus/mapped_file.hpp>
#include <gradus/networks.hpp>
#include <tests/binary_files.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// Next to 1, bfloat16s are 1/128 apart.
TEST(ToBfloat16, OneThatFitsIsKept) {
  EXPECT_EQ(to_bfloat16(1), 0x3F80) << "Keep the upper 16 of the float's own bits.";
  EXPECT_EQ(to_bfloat16(-3.140625F), 0xC049);
  EXPECT_EQ(to_bfloat16(INFINITY), 0x7F80);
}

TEST(ToBfloat16, OthersGoToTheNearest) {
  EXPECT_EQ(to_bfloat16(1 + 0.4F / 128), 0x3F80);
  EXPECT_EQ(to_bfloat16(1 + 0.6F / 128), 0x3F81)
      << "Cutting bits off always rounds towards 0. Add about half a step first.";
  EXPECT_EQ(to_bfloat16(1.999F), 0x4000) << "The carry may run on into the exponent.";
}

TEST(ToBfloat16, AHalfGoesToTheEvenOne) {
  EXPECT_EQ(to_bfloat16(1 + 0.5F / 128), 0x3F80)
      << "Exactly half way, choose the one whose last bit is 0.";
  EXPECT_EQ(to_bfloat16(1 + 1.5F / 128), 0x3F82)
      << "Exactly half way, choose the one whose last bit is 0.";
}

TEST(ToBfloat16, AnyFloatBetweenTwoGoesToTheNearer) {
  for_random_cases([](Generator& random) {
    const auto low =
        static_cast<std::uint16_t>(random.integer(0x0800, 0x7000) + 0x8000 * random.integer(0, 2));
    const int64_t eighths = random.integer(0, 8);
    const float x =
        from_bfloat16(low) + (from_bfloat16(low + 1) - from_bfloat16(low)) * eighths / 8;
    EXPECT_EQ(to_bfloat16(x), low + (eighths == 4 ? low % 2 : eighths > 4)) << "for " << x;
  });
}

TEST(ToFloat16, EveryOneComesBackAndEveryHalfWayGoesToTheEven) {
  for (int bits = 0; bits < 0x7BFF; ++bits) {
    const float x = from_float16(bits), half_way = (x + from_float16(bits + 1)) / 2;
    ASSERT_EQ(to_float16(-x), bits | 0x8000);
    ASSERT_EQ(to_float16(half_way), bits + bits % 2);
    ASSERT_EQ(to_float16(std::nextafter(half_way, 0.0F)), bits);
    ASSERT_EQ(to_float16(std::nextafter(half_way, 1e9F)), bits + 1);
  }
  EXPECT_EQ(to_float16(65519), 0x7BFF);
  EXPECT_EQ(to_float16(65520), 0x7C00);
  EXPECT_TRUE(std::isnan(from_float16(to_float16(NAN))));
}

TEST(HalfArrays, TakeTwoBytesAndAreViewedAndCopiedAsTheyAre) {
  for (const DType dtype : {float16, bfloat16}) {
    const Tensor x = array({{1, 2, 3}, {4, 5, 6}}, dtype);
    EXPECT_EQ(x.data().storage()->size(), 12);
    EXPECT_EQ(x.at({1, 2}), 6);
    x[{slice(), 0}].assign_(0.5);
    for (const Tensor& y :
         {x.T().copy().T(), cat({x[0], x[1]}).reshape({2, 3}), index_select(x, 1, arange(3))}) {
      EXPECT_SAME(y.to(float32), {{0.5, 2, 3}, {0.5, 5, 6}});
    }
    EXPECT_EQ(x.copy().dtype(), dtype);
  }
  EXPECT_EQ(to_string(array({1.5, 2.0}, bfloat16)), "array([1.5000, 2.0000], dtype=bfloat16)");
}

TEST(HalfArrays, OpsWidenThem) {
  const Tensor x = full({2}, 256, float16);
  for (const Tensor& y : {x * x, matmul(x, x), x.sum() * 256, exp(x - x.copy()) * 65536}) {
    EXPECT_EQ(y.dtype(), float32);
    EXPECT_GE(y.min().item(), 65536) << "A float16 would be infinite.";
    EXPECT_LE(y.max().item(), 131072);
  }
  EXPECT_EQ((x * 0.1).at({0}), 25.6F) << "The number must not be rounded to 16 bits.";
}

TEST(HalfArrays, AreSavedAndMappedAsTheyAre) {
  const TestFile file;
  save_safetensors(
      file.path,
      {{"a", array({1.5, -2.0}, bfloat16)}, {"b", array({0.25}, float16)}, {"n", arange(2)}});
  EXPECT_NE(file.bytes().find(unhex("C03F 00C0")), std::string::npos);
  const StateDict mapped = map_safetensors(file.path);
  EXPECT_EQ(mapped.at("a").dtype(), bfloat16);
  EXPECT_TRUE(shares_storage(mapped.at("a"), mapped.at("b")));
  EXPECT_SAME(mapped.at("b").to(float32), {0.25});
  EXPECT_SAME(mapped.at("n"), {0, 1});
  mapped.at("a").assign_(7);
  EXPECT_SAME(load_safetensors(file.path).at("a"), {1.5, -2})
      << "A write must never reach the file.";
  EXPECT_TRUE(throws_with<FileError>("NumPy has no bfloat16",
                                     [&] { save_npy(file.path, mapped.at("a")); }));
  expect_every_cut_refused(map_safetensors, file.bytes());
}

}  // namespace
}  // namespace gradus::test
