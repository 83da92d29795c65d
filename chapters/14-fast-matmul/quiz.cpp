// Pencil questions on caches, tiles and panels.
#include <demo/quiz.hpp>
#include <gradus/ops.hpp>
#include <gradus/product.hpp>
#include <gradus/split_product.hpp>
#include <practice/toy_cache.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question misses() {
  const int64_t rows = 10 * pick(2, 4), columns = 16 * pick(2, 4);
  const bool fits = pick(0, 1) == 1;
  const int64_t lines = fits ? rows + pick(1, 9) : rows - pick(1, 9);
  practice::ToyCache cache(lines);
  for (int64_t j = 0; j < columns; ++j) {
    for (int64_t i = 0; i < rows; ++i) cache.touch(i * columns + j);
  }
  return {format("An empty cache keeps the {} lines that were used last, of 16 floats each. A "
                 "contiguous matrix of shape [{}, {}] starts at the start of a line, and is read "
                 "column after column. How many misses are there?",
                 lines, rows, columns),
          fmt::to_string(cache.misses()),
          format("A column touches {} lines. {}", rows,
                 fits ? "They fit, and serve 16 columns, so each line is fetched once."
                      : "Each is gone before the next column wants it, so every read misses.")};
}

Question first_outer_product() {
  const Array a = pick_numbers({2, 3}), b = pick_numbers({3, 2});
  const Array column = a[{slice(), slice(0, 1)}], row = b[slice(0, 1)];
  return {format("A micro-kernel multiplies the matrix {} by the matrix {} in one tile. What is "
                 "its matrix of sums after the step k = 0?",
                 text(a), text(b)),
          text(matmul(column, row)),
          format("They are the outer product of the first column, {}, and the first row, {}.",
                 text(a.T()[0]), text(b[0]))};
}

Question packed() {
  const Array b = pick_numbers({2, 3}, 1, 9), padded = zeros({2, 4}, float64);
  assign_(padded[{slice(), slice(0, 3)}], b);
  return {format("The matrix with the rows {} is packed into panels that are 2 wide. List the "
                 "packed numbers.",
                 text(b)),
          text(padded.reshape({2, 2, 2}).permute({1, 0, 2}).flatten()),
          "Each panel goes row after row, and zeros fill out the rows of the last."};
}

Question added_with_steps() {
  const Array memory = pick_numbers({4}), b = pick_numbers({2}), out = pick_numbers({2});
  const std::string before = text(out);
  const Matrix<const double> a = {memory.read<double>(), 2, 2, 1, 2};
  compute(Product<double>{
      {out.write<double>(), 2, 1, 1, 1}, a, {b.read<double>(), 2, 1, 1, 1}, Output::add_to});
  return {format("A 2 by 2 `Matrix` lies over the numbers {} with a `row_step` of 1 and a "
                 "`column_step` of 2. Its product with a column of the elements {} is added to a "
                 "column of the elements {}. What are the elements of the result?",
                 text(memory), text(b), before),
          text(out), format("The matrix is {}.", text(memory.reshape({2, 2}).T()))};
}

Question pieces() {
  using detail::cutting_unit;
  const int64_t rows = 10 * pick(2, 9), columns = 100 * pick(3, 9);
  const detail::Piece piece =
      detail::split_product(rows, columns, detail::worth_halving / (rows * columns) + 1);
  return {format("A result of shape [{}, {}] is worth halving once. Cuts fall on multiples of {} "
                 "rows or {} columns. What is the shape of the first piece?",
                 rows, columns, cutting_unit.rows, cutting_unit.columns),
          format("[{}, {}]", piece.rows, piece.columns),
          format("The longer side is halved, and {} is rounded up to a multiple of {}.",
                 columns / 2, cutting_unit.columns)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {misses, first_outer_product, packed, added_with_steps, pieces});
}
