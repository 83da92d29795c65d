#include <gradus/map.hpp>
#include <gradus/ops.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus {
namespace {

constexpr Kernel hypotenuse =
    kernel_on<Domain::floats>("hypot", [](auto a, auto b) { return std::hypot(a, b); });
constexpr Kernel sum_of_three =
    kernel_on<Domain::numbers>("sum_of_three", [](auto a, auto b, auto c) { return a + b + c; });

TEST(Map, TheResultIsANewArray) {
  const Array a = array({1, 2}, float64), b = array({10, 20}, float64);
  const Array sum = a + b;
  EXPECT_SAME(sum, {11, 22}) << "Give for_each_run the result, the inputs and the kernel's loop.";
  EXPECT_EQ(sum.dtype(), float64) << "The result has the dtype of the inputs.";
  EXPECT_FALSE(shares_storage(sum, a) || shares_storage(sum, b)) << "An op changes no input.";
}

TEST(Map, EveryInputHasASayInTheShape) {
  const char* cause = "Broadcast the shape so far with that of each input in turn.";
  test::if_stopped(cause);
  EXPECT_SAME(map(sum_of_three, array({{10}, {20}}), array({1, 2}), array(0)), {{11, 12}, {21, 22}})
      << "[2, 1], [2] and []. " << cause;
  EXPECT_SAME(map(sum_of_three, array(0), array({{10}, {20}}), array({1, 2})), {{11, 12}, {21, 22}})
      << "[], [2, 1] and [2]. " << cause;
  EXPECT_SAME(-array({1, 2}), {-1, -2}) << "A kernel may have only one input.";
}

TEST(Map, AClashIsReportedInTheNameOfTheKernel) {
  EXPECT_TRUE(throws_with<ShapeError>("hypot: cannot broadcast [2] with [3]", [] {
    return map(hypotenuse, ones({2}), ones({3}));
  })) << "Give broadcast_shapes the two shapes in order, and then the kernel's name.";
}

TEST(Map, TheInputsAreConvertedToTheDtypeInWhichTheyMeet) {
  const char* cause = "The loop reads all inputs as one type. Is each replaced in `inputs` itself?";
  test::if_stopped(cause);
  EXPECT_SAME(array({0.5, 0.25}) + array({1, 2}), {1.5, 2.25}) << "float32 + int64. " << cause;
  EXPECT_SAME(array({1, 2}) + array({0.5, 0.25}), {1.5, 2.25}) << "int64 + float32. " << cause;
  EXPECT_EQ((ones({2}, float32) + ones({}, float64)).dtype(), float32)
      << "A float64 of rank 0 gives way to a float32 with axes. Ask result_type.";
}

TEST(Map, AKernelOnFloatsIsGivenFloats) {
  test::if_stopped("A kernel of Domain::floats has no loop for integers. Ask floating_type.");
  const Array lengths = map(hypotenuse, array({{5}, {9}}), array({12, 0}));
  EXPECT_SAME(lengths, {{13, 5}, {15, 9}});
  EXPECT_EQ(lengths.dtype(), float32) << "Integers become the default dtype.";
  EXPECT_EQ(exp(ones({1}, float64)).dtype(), float64) << "A float stays as it is.";
  EXPECT_EQ(exp(ones({1}, boolean)).dtype(), float32) << "Bools become floats too.";
}

TEST(Map, AKernelOnNumbersRefusesToWorkInBool) {
  const Array yes = array({true});
  EXPECT_TRUE(throws_with<DTypeError>("sub: does not work on bool", [&] { return yes - yes; }))
      << "The domain of - is Domain::numbers. Say so, in the kernel's name.";
  test::if_stopped("Refuse only if the domain is Domain::numbers, and the inputs meet in bool.");
  EXPECT_SAME(yes - array({3}), {-2}) << "With an integer, a bool becomes one.";
  EXPECT_EQ((yes * yes).dtype(), boolean) << "The domain of * is Domain::everything.";
}

TEST(Map, AComparisonWorksInTheDtypeOfItsInputsAndGivesBool) {
  const Array less = array({0.25, 0.75}) < array({0.5, 0.5});
  ASSERT_EQ(less.dtype(), boolean) << "If kernel.gives_bool, the result is of bool.";
  EXPECT_SAME(less, {1, 0}) << "Choose the loop by the dtype of the inputs, not of the result.";
}

TEST(Map, AComparisonNarrowsNoInteger) {
  const Array bytes = array({44, 255}, uint8);
  const char* cause = "As a uint8, 300 is 44. Among integers that are compared, rank 0 has a say.";
  EXPECT_SAME(bytes < array(300), {1, 1}) << cause;
  EXPECT_SAME(array(300) == bytes, {0, 0}) << cause;
  EXPECT_EQ((bytes + array(1)).dtype(), uint8) << "That goes only for comparisons.";
  EXPECT_SAME(array({0.1}, float32) == array(0.1, float64), {1})
      << "array({0.1}, float32) == array(0.1, float64). Where result_type is floating, a "
         "comparison "
         "keeps it, and so works in float32.";
}

TEST(Map, ViewsGiveWhatTheirStretchedCopiesGive) {
  test::for_random_views(0, [](const Array& b, Generator& random) {
    const Shape& shape = b.shape();
    const Array a = test::random_view_within(random, shape);
    SCOPED_TRACE(describe(a, "a") + "\n" + describe(b, "b"));
    std::vector<double> expected = broadcast_to(a, shape).to_vector();
    std::transform(expected.begin(), expected.end(), b.to_vector().begin(), expected.begin(),
                   std::minus());
    EXPECT_SAME(a - b, array(expected).reshape(shape)) << "In a - b, either may be the smaller.";
  });
}

TEST(Map, AnyTwoDtypesCanBeDividedAndCompared) {
  test::for_random_cases([](Generator& random) {
    const auto any_vector = [&](int64_t count) {
      const auto dtype = static_cast<DType>(random.integer(1, dtype_count));
      return generate({count}, dtype, cpu, [&](int64_t) { return random.integer(1, 100); });
    };
    const Array a = any_vector(random.integer(1, 6)), b = any_vector(a.numel());
    SCOPED_TRACE(describe(a, "a") + "\n" + describe(b, "b"));
    const Array quotient = a / b, less = a < b;
    ASSERT_EQ(less.dtype(), boolean) << "A comparison gives bool.";
    for (int64_t i = 0; i < a.numel(); ++i) {
      ASSERT_NEAR(quotient.at({i}), a.at({i}) / b.at({i}), 1e-4) << "a / b works in floats.";
      ASSERT_EQ(less.at<bool>({i}), a.at({i}) < b.at({i})) << "In a < b, are both converted?";
    }
  });
}

TEST(MapArguments, TheWrongNumberOfInputsIsRefused) {
  EXPECT_TRUE(throws_with<ValueError>("hypot: takes 2 inputs, not 1",
                                      [] { return map(hypotenuse, ones({2})); }));
}

}  // namespace
}  // namespace gradus
