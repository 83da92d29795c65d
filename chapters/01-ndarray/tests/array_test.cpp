#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

constexpr std::array all_dtypes = {boolean, uint8, int32, int64, float32, float64};

TEST(Literals, EachLevelOfBracesIsAnAxis) {
  EXPECT_EQ(array(1).shape(), Shape());
  EXPECT_EQ(array({1}).shape(), Shape({1}));
  EXPECT_EQ(array({{1}}).shape(), Shape({1, 1}));
  EXPECT_EQ(array({}).shape(), Shape({0}));
  EXPECT_EQ(array({1, 2, 3}).shape(), Shape({3}));
  EXPECT_EQ(array({{1, 2, 3}, {4, 5, 6}}).shape(), Shape({2, 3}));
  const Array cube = array({{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}});
  EXPECT_EQ(cube.shape(), Shape({2, 2, 3}));
  EXPECT_EQ(cube.to_vector<int>(), std::vector({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
}

TEST(Literals, RaggedNestingIsRefused) {
  EXPECT_TRUE(throws_with<ShapeError>("ragged nesting: one item has shape [2] and another [1]", [] {
    return array({{1, 2}, {3}});
  }));
  EXPECT_TRUE(throws_with<ShapeError>("ragged", [] { return array({1, {2, 3}}); }));
}

TEST(Literals, TheWidestKindOfNumberChoosesTheDtype) {
  EXPECT_EQ(array({true, false}).dtype(), boolean);
  EXPECT_EQ(array({true, 2}).dtype(), int64);
  const Array mixed = array({{1, 2, std::sqrt(3.0)}, {4, 5, 6}, {7, 8, 9}});
  EXPECT_EQ(mixed.dtype(), float32);
  EXPECT_NEAR(mixed.at({0, 2}), 1.7320508, 1e-6);
}

TEST(Literals, AVectorKeepsItsTypeUnlessToldOtherwise) {
  EXPECT_EQ(array(std::vector{0.7}).item(), 0.7) << "Typed float64 data stays float64.";
  EXPECT_EQ(array(std::vector{1, 2}).dtype(), int32);
  EXPECT_EQ(array(std::vector{1, 2}, float32).dtype(), float32);
  EXPECT_SAME(array(std::vector{true, false}), {1, 0});
  EXPECT_SAME(array(std::vector<short>{-3, 4}), {-3, 4});
}

TEST(Literals, ANumberTakesNoTripThroughANarrowerType) {
  constexpr int64_t odd = (int64_t{1} << 53) + 1;  // the first integer that a double cannot hold
  EXPECT_EQ(array(odd).item<int64_t>(), odd);
  EXPECT_EQ(array(INT64_MAX).item<int64_t>(), INT64_MAX);
  EXPECT_EQ(array(0.7, float64).item(), 0.7);
}

TEST(Literals, ANumberThatTheDtypeCannotHoldIsRefused) {
  EXPECT_TRUE(
      throws_with<ValueError>("256 does not fit in uint8", [] { return array(256, uint8); }));
  EXPECT_TRUE(throws_with<ValueError>("-1 does not fit", [] { return array(-1, uint8); }));
  EXPECT_TRUE(throws_with<ValueError>("nan does not fit", [] { return array(NAN, int64); }));
  EXPECT_TRUE(throws_with<ValueError>("in int64", [] { return array(0x1p63, int64); }));
  EXPECT_TRUE(throws_with<ValueError>("in int64", [] { return array(std::uint64_t{1} << 63); }));
  EXPECT_TRUE(throws_with<ValueError>("int32", [] { return array(1e10).item<int>(); }));
}

TEST(DTypes, EachHasANameASizeAndAKind) {
  std::string names;
  Ints sizes;
  for (const DType dtype : all_dtypes) {
    names += to_string(dtype) + " ";
    sizes.push_back(item_size(dtype));
    EXPECT_EQ(dispatch(dtype, []<class T>() { return dtype_of<T>(); }), dtype);
  }
  EXPECT_EQ(names, "bool uint8 int32 int64 float32 float64 ");
  EXPECT_EQ(sizes, Ints({1, 1, 4, 8, 4, 8}));
  EXPECT_EQ(kind_of(boolean), Kind::boolean);
  EXPECT_EQ(kind_of(uint8), Kind::integer);
  EXPECT_EQ(kind_of(float32), Kind::floating);
}

TEST(DTypes, TheDefaultCanBeEitherFloat) {
  set_default_dtype(float64);
  EXPECT_EQ(array(0.5).dtype(), float64);
  EXPECT_EQ(zeros({2}).dtype(), float64);
  EXPECT_EQ(array(1).dtype(), int64);
  set_default_dtype(float32);
  EXPECT_TRUE(throws_with<DTypeError>("float64, not int32", [] { set_default_dtype(int32); }));
  EXPECT_EQ(default_dtype(), float32);
}

TEST(DTypes, EveryDtypeConvertsToEveryOther) {
  for (const DType from : all_dtypes) {
    const Array a = array({{0, 1, 1}, {0, 0, 1}}, from);
    for (const DType to : all_dtypes) {
      const Array b = a.T().astype(to);
      EXPECT_EQ(b.dtype(), to);
      EXPECT_SAME(b, {{0, 0}, {1, 0}, {1, 1}}) << from << " to " << to;
      EXPECT_EQ(shares_storage(a, b), from == to) << "Only a change of dtype needs a copy.";
    }
  }
}

TEST(DTypes, AFloatJustPastAnIntegersRangeBecomesItsEnd) {
  SCOPED_TRACE("The largest integer may round up to a float that is itself out of range.");
  for (const DType from : {float32, float64}) {
    EXPECT_SAME(array({0x1p31, -0x1p31}, from).to(int32), {INT32_MAX, INT32_MIN});
    EXPECT_EQ(array(0x1p63, from).to(int64).item<int64_t>(), INT64_MAX);
    EXPECT_EQ(array(-0x1p63, from).to(int64).item<int64_t>(), INT64_MIN);
    EXPECT_SAME(array({-1.0, 0.0, 254.5, 255.0, 256.0}, from).to(uint8), {0, 0, 254, 255, 255});
  }
}

TEST(Arrays, AnArrayKnowsItsLayout) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}}, float32);
  EXPECT_EQ(a.ndim(), 2);
  EXPECT_EQ(a.numel(), 6);
  EXPECT_EQ(a.size(0), 2);
  EXPECT_EQ(a.size(-1), 3);
  EXPECT_EQ(a.strides(), Strides({3, 1}));
  EXPECT_EQ(a.byte_strides(), Strides({12, 4}));
  EXPECT_EQ(a.T().byte_strides(), Strides({4, 12}));
  EXPECT_EQ(a[1].offset(), 3);
  EXPECT_TRUE(a.is_contiguous());
  EXPECT_FALSE(a.T().is_contiguous());
}

TEST(Arrays, ThereCanBe32Axes) {
  EXPECT_EQ(ones(Shape(16, 2)).numel(), 65'536);
  EXPECT_EQ(ones(Shape(32, 1)).item(), 1);
}

TEST(Arrays, TheOnlyDeviceIsTheCpu) {
  EXPECT_EQ(to_string(zeros({2}, float32, "cpu").device()), "cpu");
  EXPECT_TRUE(throws_with<ValueError>("no device 'cuda': cpu is the only one",
                                      [] { return zeros({2}, float32, "cuda"); }));
}

TEST(Arrays, CopyingAHandleSharesTheNumbersAndCopyDoesNot) {
  const Array a = zeros({2, 2});
  const std::vector<Array> others = {a, a.copy()};
  a.set({-1, 0}, 5);
  EXPECT_EQ(others[0].at({1, 0}), 5);
  EXPECT_EQ(others[1].at({1, 0}), 0);
}

TEST(Arrays, ContiguousCopiesOnlyWhatIsOutOfOrder) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}}, int32);
  EXPECT_TRUE(shares_storage(a.contiguous(), a));
  const Array t = a.T().contiguous();
  EXPECT_FALSE(shares_storage(t, a));
  EXPECT_EQ(std::vector(t.read<int32_t>(), t.read<int32_t>() + 6), std::vector({1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(zeros({3, 0}).T().copy().shape(), Shape({0, 3}));
}

TEST(Arrays, ElementAccessIsChecked) {
  const Array a = zeros({2, 3});
  EXPECT_TRUE(throws_with<IndexError>("index 3 is out of range", [&] { return a.at({0, 3}); }));
  EXPECT_TRUE(throws_with<IndexError>("index -3 is out of range", [&] { a.set({-3, 0}, 1); }));
  EXPECT_TRUE(throws_with<IndexError>("one number for each axis", [&] { return a.at({0}); }));
  EXPECT_TRUE(throws_with<ShapeError>("2 elements, not one", [] { return ones({2}).item(); }));
  EXPECT_TRUE(throws_with<ShapeError>("0 elements, not one", [] { return ones({0}).item(); }));
  EXPECT_TRUE(throws_with<IndexError>("size: axis 0", [] { return array(1).size(0); }));
  EXPECT_TRUE(
      throws_with<DTypeError>("float32 array as float64", [&] { return a.read<double>(); }));
}

TEST(Arrays, AnyUseOfAnUndefinedArrayIsAnError) {
  const Array a;
  EXPECT_FALSE(a.defined());
  EXPECT_TRUE(array(0).defined());
  const std::vector<std::function<void()>> uses = {[&] { a.shape(); },
                                                   [&] { a.dtype(); },
                                                   [&] { a.device(); },
                                                   [&] { a.numel(); },
                                                   [&] { a.size(0); },
                                                   [&] { a.offset(); },
                                                   [&] { a.byte_strides(); },
                                                   [&] { a.item(); },
                                                   [&] { a.at({}); },
                                                   [&] { a.set({}, 1); },
                                                   [&] { a.to_vector(); },
                                                   [&] { a.read<float>(); },
                                                   [&] { a.reshape({1}); },
                                                   [&] { a.flatten(); },
                                                   [&] { a.squeeze(); },
                                                   [&] { a.unsqueeze(0); },
                                                   [&] { a.permute(); },
                                                   [&] { a.T(); },
                                                   [&] { a[0]; },
                                                   [&] { a.narrow(0, 0, 0); },
                                                   [&] { a.copy(); },
                                                   [&] { a.contiguous(); },
                                                   [&] { a.to(float32); },
                                                   [&] { a.realize(); }};
  for (size_t i = 0; i < uses.size(); ++i) {
    EXPECT_TRUE(throws_with<ValueError>("undefined", uses[i])) << "Use number " << i << ".";
  }
}

}  // namespace
}  // namespace gradus::test
