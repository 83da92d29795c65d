#include <gradus/broadcast.hpp>
#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

Array added(const Array& a, const Array& b) {
  const int count = static_cast<int>(a.numel());
  return written_by(a.shape(), [&](const gpu::Buffer& result) {
    gpu::dispatch(shaders::add, {gpu::groups_for(count, 256)}, {result, fenced(a), fenced(b)},
                  {count});
  });
}

TEST(Add, EachThreadAddsOnePair) {
  NEEDS_GPU();
  EXPECT_SAME(added(arange(512), full({512}, 10)), arange(10, 522))
      << "Element i is for thread i of all, and not of its group. -777 means never written.";
}

TEST(Add, ThreadsBeyondTheEndWriteNothing) {
  NEEDS_GPU();
  EXPECT_SAME(added(array({1, 2, 3}), array({10, 20, 30})), {11, 22, 33});
}

TEST(Add, AnyCount) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        const Shape shape = {random.integer(1, 1000)};
        const Array a = whole_numbers(random, shape), b = whole_numbers(random, shape);
        EXPECT_SAME(added(a, b), a + b);
      },
      20);
}

// Both views begin at the start of their storage.
Array added_views(const Array& a, const Array& b) {
  const auto all_of = [](const Array& x) {
    return fenced(
        Array(x.storage(), x.dtype(), {x.storage()->size() / item_size(x.dtype())}, {1}, 0));
  };
  const Ints constants = {a.size(0),      a.size(1),      a.strides()[0],
                          a.strides()[1], b.strides()[0], b.strides()[1]};
  return written_by(a.shape(), [&](const gpu::Buffer& result) {
    gpu::dispatch(shaders::add_views, {gpu::groups_for(a.numel(), 256)},
                  {result, all_of(a), all_of(b)}, {constants.begin(), constants.end()});
  });
}

TEST(AddViews, AStrideOf0Repeats) {
  NEEDS_GPU();
  EXPECT_SAME(added_views(broadcast_to(array({{10}, {20}}), {2, 3}),
                          broadcast_to(array({1, 2, 3}), {2, 3})),
              {{11, 12, 13}, {21, 22, 23}})
      << "A row has `columns` elements, so that is what divides i. Each operand has its own "
         "strides.";
}

TEST(AddViews, SwappedStridesTranspose) {
  NEEDS_GPU();
  EXPECT_SAME(added_views(arange(6).reshape({3, 2}).T(), zeros({2, 3})), {{0, 2, 4}, {1, 3, 5}})
      << "A step across is not always 1.";
}

TEST(AddViews, AnyViews) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        const int64_t rows = random.integer(1, 30), columns = random.integer(1, 30);
        const auto view = [&] {
          const Shape shape = {random.uniform() < 0.3 ? 1 : rows,
                               random.uniform() < 0.3 ? 1 : columns};
          const Array x = whole_numbers(random, shape);
          return broadcast_to(random.uniform() < 0.5 ? x : x.T().copy().T(), {rows, columns});
        };
        const Array a = view(), b = view();
        EXPECT_SAME(added_views(a, b), a + b);
      },
      30);
}

}  // namespace
}  // namespace gradus::test
