// Pencil questions on joining and splitting.
#include <demo/quiz.hpp>
#include <gradus/join.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question joined_shape() {
  const Shape s = pick_shape(3);
  const Shape a = {s[0], s[1]}, b = {s[0], s[2]};
  const int64_t axis = pick(-1, 1);
  return {format("What is the shape of the `cat` of two tensors, of shapes {} and {}, along axis "
                 "{}? (Or is it an error?)",
                 a, b, axis),
          shape_or_error([&] {
            return cat({zeros(a), zeros(b)}, axis);
          }),
          "The extents add up along that axis, and must agree along every other."};
}

Question stacked_shape() {
  const Shape s = pick_shape(3);
  const Tensor piece = zeros({s[0], s[1]});
  const int64_t axis = pick(0, 2);
  return {format("What is the shape of the `stack` of {} tensors, each of shape {}, along axis {}?",
                 s[2], piece.shape(), axis),
          to_string(stack(Tensors(s[2], piece), axis).shape()),
          format("The result has a new axis at position {}, which counts the pieces.", axis)};
}

Question stacked() {
  const Array a = pick_numbers({3}, 1, 4), b = pick_numbers({3}, 5, 9);
  return {
      format("What are the elements of `stack({{{}, {}}}, 1)`, row after row?", code(a), code(b)),
      text(stack({a, b}, 1).data()), "Axis 1 counts the pieces, so each piece becomes a column."};
}

Question cat_gradient() {
  const Tensor x = tensor(zeros({2}), requires_grad);
  const Array weights = pick_numbers({5}, 1, 9);
  (cat({x, zeros({1}), x}) * weights).sum().backward();
  return {
      format("`x` has shape [2], and the loss is the sum of `cat({{x, zeros({{1}}), x}}) * {}`. "
             "What are the elements of `x.grad()`?",
             code(weights)),
      text(x.grad().data()),
      format("The gradient is split as the pieces were joined. x filled two stretches: {} + {}.",
             text(weights[slice(0, 2)]), text(weights[slice(3, 5)]))};
}

Question split_gradient() {
  const Tensor x = tensor(pick_numbers({5}, 1, 9), requires_grad);
  const Tensors pieces = split(x, 2);
  (pieces[0] * pieces[1]).sum().backward();
  return {format("`x` holds `{}`, `p = split(x, 2)`, and the loss is the sum of `p[0] * p[1]`. "
                 "What are the elements of `x.grad()`?",
                 code(x.data())),
          text(x.grad().data()),
          "Each of the two gets the other, the unused last piece gets 0, and cat joins them."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {joined_shape, stacked_shape, stacked, cat_gradient, split_gradient});
}
