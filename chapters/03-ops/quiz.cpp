// Pencil questions on elementwise ops and matmul.
#include <demo/quiz.hpp>
#include <gradus/ops.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question table() {
  const Array column = pick_numbers({2, 1}, 2, 6);
  const Array row = pick_numbers({3});
  return {format("What are the elements of `{} * {}`, row after row?", code(column), code(row)),
          text(column * row),
          "Shapes [2, 1] and [3] broadcast to [2, 3]: each of the first times each of the second."};
}

Question product_shape() {
  const Shape s = pick_shape(4);
  const Shape a = {s[0], s[1], s[2]};
  const Shape b = pick(0, 2) == 0 ? Shape{s[3], s[2]} : Shape{s[2], s[3]};
  return {format("What is the shape of `matmul(zeros({}), zeros({}))`? (Or is it an error?)",
                 braced(a), braced(b)),
          shape_or_error([&] { return matmul(zeros(a), zeros(b)); }),
          format("The inner extents, {} and {}, must be equal, and they vanish. The first axis is "
                 "a batch.",
                 a[2], b[0])};
}

Question product() {
  const Array a = pick_numbers({2});
  const Array b = pick_numbers({2, 2});
  return {format("What are the elements of `matmul({}, {})`?", code(a), code(b)),
          text(matmul(a, b)),
          format("A mixture of the rows: {} × {} + {} × {}.", text(a[0]), text(b[0]), text(a[1]),
                 text(b[1]))};
}

Question summed() {
  const Array a = pick_numbers({2, 3});
  const Shape shape = pick(0, 1) == 0 ? Shape{3} : Shape{2, 1};
  return {format("`sum_to` sums `{}` to the shape {}. What are the elements of the result?",
                 code(a), shape),
          text(sum_to(a, shape)),
          format("Broadcasting the shape {} to [2, 3] would repeat it along axis {}, so that axis "
                 "is summed.",
                 shape, shape.size() - 1)};
}

Question promoted() {
  const DType dtype = std::array{uint8, int32, float32, float64}[pick(0, 3)];
  const bool halve = pick(0, 1) == 0;
  const Array a = ones({2}, dtype);
  return {
      format("`a` has the dtype {}. What is the dtype of `a * {}`?", dtype, halve ? "0.5" : "2"),
      to_string((halve ? a * 0.5 : a * 2).dtype()),
      "A plain number takes the array's dtype, unless it is a float among integers: that gives "
      "float32."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {table, product_shape, product, summed, promoted});
}
