#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

Array product_by(gpu::Rung rung, const Array& a, const Array& b) {
  return written_by({a.size(0), b.size(1)}, [&](const gpu::Buffer& result) {
    gpu::multiply(rung, result, fenced(a), fenced(b), a.size(0), a.size(1), b.size(1));
  });
}

void expect_product(gpu::Rung rung, int64_t n, int64_t k, int64_t m, const std::string& cause) {
  Generator random(n * k * m + seed());
  const Array a = whole_numbers(random, {n, k}), b = whole_numbers(random, {k, m});
  SCOPED_TRACE(to_string(a.shape()) + " times " + to_string(b.shape()));
  EXPECT_EQ(sum(product_by(rung, a, b) != matmul(a, b)).item(), 0)
      << "That is how many of the " << n * m << " elements are wrong. " << cause;
}

void for_random_products(gpu::Rung rung) {
  for_random_cases(
      [&](Generator& random) {
        expect_product(rung, random.integer(1, 80), random.integer(1, 50), random.integer(1, 80),
                       "");
      },
      10);
}

constexpr gpu::Rung naive = {shaders::matmul_naive};
constexpr gpu::Rung tiled = {shaders::matmul_tiled};
constexpr gpu::Rung in_registers = {shaders::matmul_registers, 4};

TEST(NaiveProduct, OneWholeGroup) {
  NEEDS_GPU();
  expect_product(naive, 16, 3, 16, "It is a_at(row, i) times b_at(i, column), for i below k.");
}

TEST(NaiveProduct, ThreadsBeyondAnEdgeWriteNothing) {
  NEEDS_GPU();
  EXPECT_SAME(product_by(naive, array({{1, 2}, {3, 4}}), array({{5, 6, 7}, {8, 9, 10}})),
              {{21, 24, 27}, {47, 54, 61}})
      << "Guard both the row and the column.";
}

TEST(NaiveProduct, AnyShapes) {
  NEEDS_GPU();
  for_random_products(naive);
}

TEST(TiledProduct, OneTile) {
  NEEDS_GPU();
  expect_product(tiled, 16, 16, 16,
                 cause_in(tiled.shader, 1,
                          "a_tile has the group's rows and 16 steps along k, and b_tile has those "
                          "steps and the group's columns."));
}

TEST(TiledProduct, SeveralTiles) {
  NEEDS_GPU();
  expect_product(tiled, 32, 64, 48,
                 cause_in(tiled.shader, 2,
                          "Each tile begins at `start`, and the sum goes on. One barrier() stands "
                          "after the fetch, and one after the 16 products."));
  EXPECT_TRUE(uses_shared_memory(tiled.shader) && barriers_in(tiled.shader) >= 2)
      << "Go through the tiles, with a barrier() on each side.";
}

TEST(TiledProduct, ThreadsBeyondAnEdgeStillFetch) {
  NEEDS_GPU();
  expect_product(tiled, 5, 21, 7,
                 "A thread with no element must not return early, for the others need what it "
                 "fetches. Guard only the put. And the last tile may be partly empty.");
}

TEST(TiledProduct, AnyShapes) {
  NEEDS_GPU();
  for_random_products(tiled);
}

TEST(RegisterProduct, WithOneElementEachItIsTheTiledProduct) {
  NEEDS_GPU();
  expect_product({shaders::matmul_registers, 1}, 16, 32, 16,
                 "Add to the sums, and do not overwrite them. In both tiles the step comes last.");
}

TEST(RegisterProduct, EachThreadFindsRByR) {
  NEEDS_GPU();
  expect_product(in_registers, 64, 16, 64,
                 "A thread's rows are 16 apart, and so are its columns. The sum for its row r and "
                 "column c is sums[r * R + c].");
}

TEST(RegisterProduct, AnyShapes) {
  NEEDS_GPU();
  for_random_products(in_registers);
}

}  // namespace
}  // namespace gradus::test
