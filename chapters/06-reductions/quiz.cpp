// Pencil questions on reductions.
#include <demo/quiz.hpp>
#include <gradus/reductions.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question reduced_shape() {
  const Tensor x = zeros(pick_shape(4));
  const Ints axes = {pick(0, 1), -pick(1, 2)};
  const bool kept = pick(0, 1) == 0;
  return {format("`x` has shape {}. What is the shape of `x.sum({}{})`?", x.shape(), braced(axes),
                 kept ? ", keepdims" : ""),
          to_string(x.sum(axes, KeepDims{kept}).shape()),
          format("Axes {} and {} {}.", axes[0], axes[1] + 4, kept ? "stay, with extent 1" : "go")};
}

Question trap() {
  const Tensor x = pick_numbers({2, 2}) + array({{0}, {5}});
  return {format("`x` holds `{}`. What are the elements of `x - x.sum(1)`, row after row?",
                 code(x.data())),
          text((x - x.sum(1)).data()),
          format("The row sums {} have shape [2], which broadcasts as a row. Without keepdims, "
                 "each column loses one of them.",
                 text(x.sum(1).data()))};
}

Question mean_gradient() {
  const Ints extents = {2, 4, 5};
  const Ints order = shuffled(0, 3);
  const Tensor x =
      tensor(zeros({extents[order[0]], extents[order[1]], extents[order[2]]}), requires_grad);
  const int64_t axis = pick(0, 2);
  x.mean(axis).sum().backward();
  return {format("`x` has shape {}, and the loss is `x.mean({}).sum()`. Every element of "
                 "`x.grad()` is the same number. Which, as a decimal?",
                 x.shape(), axis),
          text(x.grad().data()[{0, 0, 0}]),
          format("Each element goes into one mean of {} numbers.", x.size(axis))};
}

Question max_gradient() {
  const Tensor x = tensor(pick_numbers({4}, 1, 3), requires_grad);
  (x.max() * 12).backward();
  return {
      format("`x` holds `{}`, and the loss is `x.max() * 12`. What are the elements of `x.grad()`?",
             code(x.data())),
      text(x.grad().data()),
      "Only the largest elements matter, and if they tie they share the 12 evenly."};
}

Question probabilities() {
  const Array weights = array({pick(1, 4), pick(1, 3), 0}, float64);
  weights.set({2}, 10 - weights.at({0}) - weights.at({1}));
  const int64_t shift = 100 * pick(1, 9);
  return {format("What are the elements of `softmax(log({}) + {})`, as decimals?", code(weights),
                 shift),
          text(softmax(log(weights) + shift).data()),
          "Adding one number to every score changes nothing, exp undoes log, and the weights add "
          "up to 10."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {reduced_shape, trap, mean_gradient, max_gradient, probabilities});
}
