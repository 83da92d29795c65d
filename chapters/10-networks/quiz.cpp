// Pencil questions on layers and losses.
#include <demo/quiz.hpp>
#include <gradus/networks.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question weight_count() {
  const Shape n = pick_shape(3);
  const nn::Sequential model(nn::Linear(n[0], n[1]), nn::Tanh(),
                             nn::Linear(n[1], n[2], nn::no_bias));
  return {format("How many numbers are trained in `Sequential(Linear({0}, {1}), Tanh(), "
                 "Linear({1}, {2}, no_bias))`?",
                 n[0], n[1], n[2]),
          fmt::to_string(model.parameter_count()),
          format("The weights are [{1}, {0}] and [{2}, {1}], and the one bias is [{1}].", n[0],
                 n[1], n[2])};
}

Question output_shape() {
  const Shape n = pick_shape(4);
  nn::Sequential model(nn::Embedding(n[2], n[3]), nn::Flatten());
  return {format("Indices of shape [{}, {}] go through `Embedding({}, {})` and `Flatten()`. What "
                 "shape comes out?",
                 n[0], n[1], n[2], n[3]),
          to_string(model(zeros({n[0], n[1]}, int64)).shape()),
          format("Each index becomes {} numbers, and then all the axes but the first are joined.",
                 n[3])};
}

Question one_layer() {
  const Array x = pick_numbers({2}), weight = pick_numbers({2, 2}), bias = pick_numbers({2});
  return {format("`x` has the elements {}, `weight` the elements {} and `bias` the elements {}. "
                 "What are the elements of `linear(x, weight, bias)`?",
                 text(x), text(weight), text(bias)),
          text(linear(x, weight, bias).data()),
          "Each row of the weight belongs to one output: multiply it by the input, add up, and add "
          "that output's bias."};
}

Question normalised() {
  const Array x = array({pick(1, 4), pick(5, 9)}, float64);
  const Array weight = pick_numbers({2}), bias = pick_numbers({2});
  return {
      format("A row has the elements {}. A layer norm has an `eps` of 0, a weight with the "
             "elements {} and a bias with the elements {}. What are the elements of its result?",
             text(x), text(weight), text(bias)),
      text(layer_norm(x, {2}, weight, bias, 0).data()),
      "Any two rising numbers become [-1, 1]. Multiply by the weight, then add the bias."};
}

Question ignored_gradient() {
  const int64_t counted = Ints{1, 2, 5}[pick(0, 2)], target = pick(0, 3);
  const Tensor logits = tensor(zeros({6, 4}), requires_grad);
  const Array targets = where(arange(6) < counted, full({6}, target), -100);
  cross_entropy(logits, targets).backward();
  return {format("Logits of shape [6, 4] are all 0, and the targets are {}. What are the elements "
                 "in the first row of the logits' gradient, if the loss is `cross_entropy` with "
                 "its default options?",
                 text(targets)),
          text(logits.grad().data()[0]),
          format("The probabilities are 0.25 each. Take 1 off at the target, and divide by the "
                 "number of rows that count, {}.",
                 counted)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {weight_count, output_shape, one_layer, normalised, ignored_gradient});
}
