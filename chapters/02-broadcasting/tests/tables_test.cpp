#include <gradus/parallel.hpp>
#include <practice/tables.hpp>
#include <tests/random_views.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

using practice::difference_table;
using practice::enlarge;

// How many elements `work` has the library copy, or go through in a long loop.
int64_t elements_in_bulk(FunctionRef<void()> work) {
  static int64_t elements;
  elements = 0;
  const ToyKernels toy("counting-elements", [] {
    slots::copy.fill([](const Array& source, DType dtype) {
      elements += source.numel();
      return slots::copy.plain()(source, dtype);
    });
    slots::parallel_for.fill([](int64_t count, int64_t grain, ChunkFunction body) {
      elements += count;
      slots::parallel_for.plain()(count, grain, body);
    });
  });
  work();
  return elements;
}

TEST(Tables, EnlargingTurnsEachElementIntoASquare) {
  EXPECT_SAME(enlarge(array({{1, 2}, {3, 4}}), 2),
              {{1, 1, 2, 2}, {1, 1, 2, 2}, {3, 3, 4, 4}, {3, 3, 4, 4}})
      << "Repeats lie side by side if each new axis comes after the axis that it repeats.";
  EXPECT_THROW(enlarge(ones({2}), 2), ShapeError);
  EXPECT_THROW(enlarge(ones({2, 2}), 0), ValueError);
}

TEST(Tables, TheFirstVectorRunsDownAndTheSecondAcross) {
  EXPECT_SAME(difference_table(array({10, 20}, float64), array({1, 2}, float64)),
              {{9, 8}, {19, 18}})
      << "x is {10, 20} and y is {1, 2}. A vector stretches as a row, so x must become a column. "
         "Does the inner loop use each operand's step?";
}

TEST(Tables, TheVectorsMayHaveAnyDtypes) {
  const Array table = difference_table(array({10, 20}, int64), array({1, 2, 3}, int64));
  ASSERT_EQ(table.dtype(), float64);
  ASSERT_SAME(table, {{9, 8, 7}, {19, 18, 17}})
      << "These inputs are int64, and the inner loop reads raw bytes. Convert them first.";
  EXPECT_SAME(difference_table(array({0.5}, float32), array({1, 2}, uint8)), {{-0.5, -1.5}});
  EXPECT_THROW(difference_table(table, table), ShapeError);
}

TEST(Tables, EnlargingLeavesTheLoopsToTheLibrary) {
  const Array picture = counting({20, 20}).to(float64);
  Array large;
  const char* cause = "Use no loop of your own: stretch the picture, and let reshape copy it.";
  ASSERT_GE(elements_in_bulk([&] { large = enlarge(picture, 10); }), 200 * 200) << cause;
  EXPECT_LT(large.storage()->version(), 10) << "That is how often it was written to. " << cause;
}

TEST(Tables, OneCallOfForEachRunFillsTheWholeTable) {
  const Array x = counting({200}).to(float64);
  EXPECT_GE(elements_in_bulk([&] { difference_table(x, x); }), 200 * 200)
      << "Write only the inner loop, and give the whole table to for_each_run.";
}

TEST(Tables, AnyViewCanBeEnlarged) {
  const auto check = [](Generator& random) {
    const Array picture = random_view(random, {random.integer(1, 6), random.integer(1, 6)});
    const int64_t factor = random.integer(1, 4);
    SCOPED_TRACE("the input has " + layout(picture) + "; the factor is " + std::to_string(factor));
    const Array large = enlarge(picture, factor);
    ASSERT_EQ(large.shape(), Shape({picture.size(0) * factor, picture.size(1) * factor}));
    for (const Ints& index : every_index(large.shape())) {
      ASSERT_EQ(large.at(index), picture.at({index[0] / factor, index[1] / factor}))
          << "At " << index << ". Are rows and columns the right way round?";
    }
  };
  for_random_cases(check, 100);
}

TEST(Tables, AnyTwoVectorsMakeATable) {
  for_random_cases([](Generator& random) {
    const Array x = random_view(random, {random.integer(1, 6)});
    const Array y = random_view(random, {random.integer(1, 6)});
    SCOPED_TRACE("x has " + layout(x) + "; y has " + layout(y));
    const Array table = difference_table(x, y);
    ASSERT_EQ(table.shape(), Shape({x.size(0), y.size(0)}));
    for (const Ints& index : every_index(table.shape())) {
      ASSERT_EQ(table.at(index), x.at({index[0]}) - y.at({index[1]}))
          << "At " << index << ". A run may go down a column: take every step from run.step.";
    }
  });
}

}  // namespace
}  // namespace gradus::test
