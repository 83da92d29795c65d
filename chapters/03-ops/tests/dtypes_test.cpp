#include <gradus/ops.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

// Makes float64 the default while it lives.
struct DefaultFloat64 {
  DefaultFloat64() { set_default_dtype(float64); }
  ~DefaultFloat64() { set_default_dtype(float32); }
};

Array with_axes(DType dtype) { return ones({1}, dtype); }
Array rank_0(DType dtype) { return ones({}, dtype); }

// By name, so that a failure prints no raw bytes.
std::string meeting_of(const std::vector<Array>& operands) {
  return to_string(result_type(operands));
}

TEST(DTypeOrder, TwoDtypesMeetInTheLaterOne) {
  const std::array order = {boolean, uint8, int32, int64, float32, float64};
  for (size_t late = 0; late < order.size(); ++late) {
    for (size_t early = 0; early <= late; ++early) {
      SCOPED_TRACE(to_string(order[early]) + " with " + to_string(order[late]));
      ASSERT_EQ(promote_types(order[early], order[late]), order[late]) << "Order counts, not size.";
      ASSERT_EQ(promote_types(order[late], order[early]), order[late]) << "Either may come first.";
    }
  }
}

TEST(Promote, OperandsOnAnEqualFootingAllHaveASay) {
  for (const auto make : {with_axes, rank_0}) {
    SCOPED_TRACE(make == rank_0 ? "all of rank 0" : "all of shape [1]");
    EXPECT_EQ(meeting_of({make(boolean)}), "bool");
    EXPECT_EQ(meeting_of({make(uint8), make(int32)}), "int32") << "The later dtype wins.";
    EXPECT_EQ(meeting_of({make(float64), make(float32)}), "float64")
        << "The later dtype wins, wherever it stands.";
    EXPECT_EQ(meeting_of({make(uint8), make(int64), make(int32)}), "int64") << "Look at all three.";
    EXPECT_EQ(meeting_of({make(uint8), make(int32), make(float32)}), "float32");
  }
}

TEST(Promote, RankZeroHasNoSayWithinItsKind) {
  EXPECT_EQ(meeting_of({with_axes(float32), rank_0(float64)}), "float32")
      << "Rank 0 gives way within its kind. Shape [1] has an axis: go by ndim, not numel.";
  EXPECT_EQ(meeting_of({rank_0(int64), with_axes(uint8)}), "uint8") << "Compare kinds, not dtypes.";
  EXPECT_EQ(meeting_of({rank_0(int64), rank_0(int64), with_axes(int32)}), "int32")
      << "Two have no more say than one.";
  EXPECT_EQ(meeting_of({zeros({0}, float32), rank_0(float64)}), "float32") << "[0] is an axis.";
}

TEST(Promote, RankZeroOfAHigherKindWins) {
  EXPECT_EQ(meeting_of({with_axes(int64), rank_0(float64)}), "float64") << "It keeps its dtype.";
  EXPECT_EQ(meeting_of({rank_0(uint8), with_axes(boolean)}), "uint8") << "Bool is a kind too.";
  EXPECT_EQ(meeting_of({with_axes(int32), rank_0(float64), with_axes(float32)}), "float32")
      << "Its kind must be higher than that of every operand with axes, later ones too.";
}

TEST(DTypeOrder, OnlyWhatIsNotFloatingBecomesTheDefault) {
  EXPECT_EQ(floating_type(float64), float64) << "A floating dtype stays as it is.";
  for (const DType dtype : {boolean, uint8, int32, int64}) EXPECT_EQ(floating_type(dtype), float32);
  const DefaultFloat64 scope;
  EXPECT_EQ(floating_type(int32), float64) << "Ask default_dtype(): it can change.";
  EXPECT_EQ(floating_type(float32), float32) << "A floating dtype stays as it is.";
}

TEST(Promote, ANumberTakesTheDtypeThatItMeets) {
  EXPECT_EQ(number_for(uint8, 3).dtype(), uint8) << "A number of the same kind takes the dtype.";
  EXPECT_EQ(number_for(float64, 3).dtype(), float64) << "A lower kind takes the dtype too.";
  EXPECT_EQ(number_for(int32, true).dtype(), int32) << "A lower kind takes the dtype too.";
  EXPECT_EQ(number_for(boolean, true).dtype(), boolean);
  EXPECT_SAME(number_for(float64, 0.7), 0.7) << "Rank 0, and with no trip through float32.";
  const int64_t large = (int64_t{1} << 53) + 1;
  EXPECT_EQ(number_for(int64, large).item<int64_t>(), large) << "Did it pass through a double?";
}

TEST(Promote, ANumberOfAHigherKindIsALiteral) {
  EXPECT_SAME(number_for(int64, 0.5), 0.5) << "An integer dtype would drop the fraction.";
  EXPECT_EQ(number_for(int64, 2.0).dtype(), float32) << "The kind counts, not the value.";
  EXPECT_EQ(number_for(boolean, 2).dtype(), int64) << "An integer literal is an int64.";
  const DefaultFloat64 scope;
  EXPECT_EQ(number_for(uint8, 0.5).dtype(), float64) << "Ask literal_dtype(): it can change.";
}

// From the first dtype up to and including `last`.
DType dtype_up_to(Generator& random, DType last) {
  return static_cast<DType>(random.integer(0, static_cast<int>(last) + 1));
}

// Whether `winner` decides the dtype, from any place among operands that go up to these dtypes.
void expect_to_win(Generator& random, const Array& winner, DType with_axes, DType without_axes) {
  std::vector<Array> operands;
  for (int64_t count = random.integer(1, 5); count > 0; --count) {
    operands.push_back(random.integer(0, 2) == 0
                           ? ones(test::random_shape(random, 1), dtype_up_to(random, with_axes))
                           : full({}, random.integer(0, 100), dtype_up_to(random, without_axes)));
  }
  operands.insert(operands.begin() + random.integer(0, std::ssize(operands) + 1), winner);
  testing::Message listed;
  for (const Array& operand : operands) listed << " " << operand.dtype() << operand.shape();
  EXPECT_EQ(meeting_of(operands), to_string(winner.dtype()))
      << "The operands are" << listed << ". Promote those with axes and those without apart, "
      << "and then compare the two kinds.";
}

TEST(Promote, TheLatestDtypeWithAxesWinsAgainstAnyOfItsKind) {
  test::for_random_cases([](Generator& random) {
    const DType dtype = dtype_up_to(random, float64);
    const DType last_of_kind = is_floating(dtype) ? float64 : literal_dtype(kind_of(dtype));
    expect_to_win(random, ones(test::random_shape(random, 1), dtype), dtype, last_of_kind);
  });
}

TEST(Promote, RankZeroWinsAgainstAnyOfALowerKind) {
  test::for_random_cases([](Generator& random) {
    const auto dtype = static_cast<DType>(random.integer(1, dtype_count));
    const DType last_below = is_floating(dtype) ? int64 : boolean;
    expect_to_win(random, full({}, random.integer(0, 100), dtype), last_below, dtype);
  });
}

TEST(Promote, AnyNumberKeepsItsValueWhateverItMeets) {
  test::for_random_cases([](Generator& random) {
    const DType dtype = dtype_up_to(random, float64);
    const int64_t whole = random.integer(0, 256);
    const double real = 100 * random.normal();
    SCOPED_TRACE(testing::Message() << whole << " and " << real << " meet " << dtype);
    EXPECT_SAME(number_for(dtype, whole), whole) << "An integer is of a higher kind than bool.";
    EXPECT_CLOSE(number_for(dtype, real), real) << "Only a floating dtype holds a fraction.";
    if (is_floating(dtype)) {
      EXPECT_EQ(number_for(dtype, whole).dtype(), dtype) << "A lower kind takes the dtype.";
    }
  });
}

TEST(OneHot, EachIndexBecomesARowWithASingleOne) {
  EXPECT_SAME(one_hot(array({2, 0, 2}), 4), {{0, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}})
      << "One row for each index, and one column for each class.";
  EXPECT_SAME(one_hot(array({1, 2, 0}), 3), {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}})
      << "The classes go along the last axis.";
}

TEST(OneHot, AddsALastAxisToAnyShape) {
  EXPECT_SAME(one_hot(array(1), 3), {0, 1, 0}) << "Rank 0 gives one row, of rank 1.";
  EXPECT_SAME(one_hot(array({{0}, {0}}), 1), ones({2, 1, 1})) << "Axes of extent 1 stay.";
  EXPECT_SAME(one_hot(zeros({2, 0}, int64), 3), zeros({2, 0, 3})) << "No indices is no error.";
}

TEST(OneHot, TakesAnyIntegersAndGivesTheDtypeAskedFor) {
  EXPECT_EQ(one_hot(array({1}), 2).dtype(), int64) << "A comparison gives bool: convert it.";
  for (const DType dtype : {boolean, uint8, float32, float64}) {
    const Array hot = one_hot(array({1}, int32), 2, dtype);
    EXPECT_EQ(hot.dtype(), dtype) << "The last argument is the dtype of the result.";
    EXPECT_SAME(hot, {{0, 1}});
  }
  EXPECT_EQ(one_hot(array({3}, uint8), 300).at({0, 259}), 0)
      << "The row must have one 1. Count the classes in int64: as a uint8, class 259 is 3.";
}

TEST(Lookup, OneHotRowsTimesAMatrixAreItsRows) {
  manual_seed(test::seed());
  const Array w = randn({27, 27});
  const Array rows = matmul(one_hot(array({5, 13, 1}), 27, float32), w);
  EXPECT_SAME(rows[0], w[5]);
  EXPECT_SAME(rows[1], w[13]);
  EXPECT_SAME(rows[2], w[1]);
}

TEST(OneHot, WorksWhileBroadcastingIsStrict) {
  const Scope strict = strict_broadcasting();
  EXPECT_SAME(one_hot(array({{1, 0}}), 2), {{{0, 1}, {1, 0}}});
}

TEST(OneHot, RefusesWhatNamesNoClass) {
  EXPECT_TRUE(throws_with<IndexError>("3", [] { return one_hot(array({0, 3}), 3); }));
  EXPECT_TRUE(throws_with<IndexError>("-1", [] { return one_hot(array({-1}), 3); }));
  EXPECT_TRUE(throws_with<DTypeError>("float32", [] { return one_hot(array({1.0}), 3); }));
  EXPECT_TRUE(throws_with<DTypeError>("bool", [] { return one_hot(array({true}), 3); }));
  EXPECT_TRUE(throws_with<ValueError>("class", [] { return one_hot(array({0}), 0); }));
}

TEST(OneHot, TheIndicesOfAnyViewCanBeReadBack) {
  test::for_random_cases([](Generator& random) {
    const int64_t classes = random.integer(1, 7);
    const auto any_class = [&](int64_t) { return random.integer(0, classes); };
    const Array indices = generate(test::random_shape(random), int64, cpu, any_class).T();
    SCOPED_TRACE(describe(indices, "indices") + ", classes " + std::to_string(classes));
    const Array hot = one_hot(indices, classes);
    Shape shape = indices.shape();
    shape.push_back(classes);
    ASSERT_EQ(hot.shape(), shape) << "The classes go along a new last axis.";
    const Array rows = hot.reshape({indices.numel(), classes});
    const std::vector<int64_t> flat = indices.to_vector<int64_t>();
    for (int64_t i = 0; i < indices.numel(); ++i) {
      ASSERT_SAME(rows[i], eye(classes)[flat[i]]) << "The indices may not be contiguous.";
    }
  });
}

}  // namespace
}  // namespace gradus
