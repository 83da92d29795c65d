#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

Ints index_after(Ints index, const Shape& shape) {
  next_index(index, shape);
  return index;
}

TEST(NextIndex, TheLastAxisTurnsFirst) {
  Ints index = {0, 0};
  EXPECT_TRUE(next_index(index, {2, 3})) << "There is an element after (0, 0) in [2, 3].";
  EXPECT_EQ(index, Ints({0, 1})) << "After (0, 0) in [2, 3]. Start from the last axis.";
}

TEST(NextIndex, AWheelThatComesFullCircleCarriesToItsLeft) {
  EXPECT_EQ(index_after({0, 2}, {2, 3}), Ints({1, 0}))
      << "After (0, 2) in [2, 3]. A position that reaches its extent goes back to 0, and carries.";
  EXPECT_EQ(index_after({0, 2, 3}, {2, 3, 4}), Ints({1, 0, 0}))
      << "After (0, 2, 3) in [2, 3, 4]. A carry may pass through several axes.";
  EXPECT_EQ(index_after({0, 0}, {2, 1}), Ints({1, 0})) << "An axis of extent 1 always carries.";
}

TEST(NextIndex, AfterTheLastElementItIsBackAtTheFirst) {
  Ints index = {1, 1};
  EXPECT_TRUE(next_index(index, {2, 3})) << "(1, 2) is the last of [2, 3], but it is an element.";
  EXPECT_FALSE(next_index(index, {2, 3})) << "Nothing comes after (1, 2) in [2, 3].";
  EXPECT_EQ(index, Ints({0, 0})) << "At the end every wheel is back at 0, the first too.";
}

TEST(NextIndex, AScalarHasNoSecondElement) {
  if_stopped("A shape may have no axes, and then there is no last one to turn.");
  Ints index;
  EXPECT_FALSE(next_index(index, {})) << "Shape [] has one element, so there is no next.";
}

TEST(NextIndex, ItCountsThroughAnyShapeInOrder) {
  const auto check = [](Generator& random) {
    Shape shape(random.integer(1, 5), 0);
    for (int64_t& extent : shape) extent = random.integer(1, 7);
    const std::vector<Ints> indices = every_index(shape);
    for (size_t i = 0; i < indices.size(); ++i) {
      Ints index = indices[i];
      const bool moved = next_index(index, shape);
      ASSERT_EQ(index, indices[(i + 1) % indices.size()])
          << "After " << indices[i] << " in " << shape << ". Does each axis use its own extent?";
      ASSERT_EQ(moved, i + 1 < indices.size())
          << "After " << indices[i] << " in " << shape << ". Only the last element has no next.";
    }
  };
  for_random_cases(check, 50);
}

// A view of the numbers 0 to 23, each of which is its own place in the storage.
Array places(const Shape& shape, const Strides& strides, int64_t offset = 0) {
  return {counting({24}).storage(), int64, shape, strides, offset};
}

TEST(Copy, TheNumbersMoveToAStorageOfTheirOwn) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  const Array b = a.copy();
  EXPECT_SAME(b, {{1, 2, 3}, {4, 5, 6}}) << "Is every row written, the first and the last too?";
  EXPECT_FALSE(shares_storage(b, a)) << "Even a contiguous array is copied.";
  EXPECT_EQ(b.dtype(), int64) << "Give empty the dtype.";
}

TEST(Copy, AViewIsReadThroughItsStridesAndWrittenStraightAhead) {
  const Array b = places({3, 2}, {1, 3}).copy();
  EXPECT_SAME(b, {{0, 3}, {1, 4}, {2, 5}})
      << "Shape [3, 2], strides [1, 3]: the elements of a row are the last stride apart.";
  EXPECT_EQ(b.strides(), Strides({2, 1})) << "The copy is contiguous, whatever the source was.";
  EXPECT_SAME(places({2, 2, 2}, {12, 4, 1}).copy(), {{{0, 1}, {4, 5}}, {{12, 13}, {16, 17}}})
      << "Shape [2, 2, 2], strides [12, 4, 1]: offset_of finds the start of each row.";
  EXPECT_SAME(places({2, 2}, {0, 1}).copy(), {{0, 1}, {0, 1}}) << "A stride may be 0.";
}

TEST(Copy, ItStartsAtTheFirstElementOfTheView) {
  const char* cause = "read() has already added the offset, and a new view must keep it.";
  EXPECT_SAME(places({3}, {1}, 2).copy(), {2, 3, 4}) << "The offset is 2. " << cause;
  EXPECT_SAME(places({3}, {-2}, 5).copy(), {5, 3, 1}) << "Offset 5, stride -2. " << cause;
}

TEST(Copy, AScalarHasNoLastAxis) {
  if_stopped("copy_rows needs an axis. Give it a scalar as a view of shape [1].");
  EXPECT_SAME(places({}, {}, 7).copy(), 7) << "The copy of a scalar has rank 0 too.";
}

TEST(Copy, AnEmptyArrayHasNothingToRead) {
  if_stopped("An array with no elements has no first row: return before you read one.");
  EXPECT_EQ(places({0, 30}, {1, 2}).copy().shape(), Shape({0, 30})) << "Keep the shape.";
  EXPECT_EQ(places({3, 0}, {1, 3}).copy().shape(), Shape({3, 0})) << "Keep the shape.";
}

TEST(Copy, EachElementIsConvertedOnTheWay) {
  const Array halves = array({0.5, 1.5}, float32).to(float64);
  EXPECT_EQ(halves.dtype(), float64) << "The result has the dtype that was asked for.";
  EXPECT_SAME(halves, {0.5, 1.5}) << "Read as From, and write as To.";
  EXPECT_SAME(array({-1.9, 1.9, NAN, INFINITY, -1e30}).to(int32), {-1, 1, 0, INT32_MAX, INT32_MIN})
      << "Use convert<To>: a cast has no answer for a float that the integer cannot hold.";
  EXPECT_SAME(array({0.0, 0.5, -2.0}).to(boolean), {0, 1, 1}) << "Whatever is not 0 is true.";
  EXPECT_SAME(array({256, -1}).to(uint8), {0, 255}) << "Integers wrap, as NumPy's do.";
  const int64_t odd = (int64_t{1} << 53) + 1;
  EXPECT_EQ(array({odd}).copy().item<int64_t>(), odd) << "Did it pass through a double?";
}

TEST(Copy, ACopyOfAnyViewHoldsTheSameElements) {
  for_random_views(0, [](const Array& a, Generator& /*random*/) {
    const Array b = a.copy();
    ASSERT_SAME(b, a) << "Was the offset or a negative stride forgotten?";
    EXPECT_TRUE(b.is_contiguous()) << "The copy has " << layout(b) << ".";
    EXPECT_FALSE(shares_storage(b, a)) << "A copy has a storage of its own.";
  });
}

TEST(Copy, AnyViewConvertsToAnotherDtypeAndBack) {
  for_random_views(1, [](const Array& a, Generator& random) {
    const DType dtype = std::array{int32, float32, float64}[random.integer(0, 3)];
    const Array b = a.to(dtype);
    ASSERT_EQ(b.dtype(), dtype) << "The result has the dtype that was asked for.";
    ASSERT_SAME(b, a) << "To " << dtype << ". Strides count elements of the source's type.";
    EXPECT_SAME(b.to(int64), a) << "Back from " << dtype << ".";
  });
}

}  // namespace
}  // namespace gradus::test
