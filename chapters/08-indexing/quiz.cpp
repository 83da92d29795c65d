// Pencil questions on indexing.
#include <demo/quiz.hpp>
#include <gradus/indexing.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question picked_shape() {
  const Shape s = pick_shape(5);
  const Tensor x = zeros({s[0], s[1], s[2]});
  const Tensor indices = zeros({s[3], s[4]}, int64);
  const int64_t axis = pick(0, 2);
  return {format("`x` has shape {} and `i` has shape {}. What is the shape of "
                 "`index_select(x, {}, i)`?",
                 x.shape(), indices.shape(), axis),
          to_string(index_select(x, axis, indices).shape()),
          format("The axes of the indices take the place of axis {}.", axis)};
}

Question repeated() {
  const Tensor x = tensor(zeros({3}), requires_grad);
  const Array indices = randint(0, 3, {4}), weights = pick_numbers({4}, 1, 9);
  (x[indices] * weights).sum().backward();
  return {format("`x` has shape [3], `i` has the elements {}, and the loss is the sum of `x[i] * "
                 "{}`. What are the elements of `x.grad()`?",
                 text(indices), text(weights)),
          text(x.grad().data()),
          "Each weight goes back to the position that it multiplied, and repeats add up."};
}

Question paired() {
  const Tensor x = arange(1, 10).reshape({3, 3});
  const Array rows = randint(0, 3, {2}), columns = randint(-3, 3, {2});
  return {format("`x` has the elements {}, `i` the elements {} and `j` the elements {}. What are "
                 "the elements of `x[{{i, j}}]`?",
                 text(x.data()), text(rows), text(columns)),
          text(x[{rows, columns}].data()),
          "The lists are paired, and each pair names one element. -1 is the last column."};
}

Question masked() {
  const Tensor x = pick_numbers({2, 3}, 1, 9);
  const int64_t bar = min(x).item<int64_t>() + pick(1, 3);
  return {
      format("`x` has the elements {}. What are the elements of `x[x < {}]`?", text(x.data()), bar),
      text(x[x < bar].data()),
      "The mask covers both axes, so the result has one: what passes, row after row."};
}

Question gathered() {
  const Array x = pick_numbers({2, 3}, 1, 9), indices = randint(0, 3, {2, 2});
  return {format("`x` has the elements {} and `i` the elements {}. What are the elements of "
                 "`gather(x, 1, i)`?",
                 text(x), text(indices)),
          text(gather(x, 1, indices).data()),
          "Each row of the indices lists columns in the same row of x."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {picked_shape, repeated, paired, masked, gathered});
}
