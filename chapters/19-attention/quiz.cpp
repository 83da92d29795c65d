// Pencil questions on attention.
#include <demo/quiz.hpp>
#include <gradus/reductions.hpp>
#include <gradus/transformer.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question equal_scores() {
  const Array values = 12 * pick_numbers({4}), same = zeros({4, 1}, float64);
  return {format("Four positions have the values {}, and all the scores are equal. Which four "
                 "numbers does causal attention give, one for each position?",
                 text(values)),
          text(plain_attention(same, same, values.unsqueeze(1), causal).data().flatten()),
          "Equal scores get equal weights, so each position takes the mean of its own value and "
          "those before it."};
}

Question weights_shape() {
  const Shape extents = pick_shape(4);
  const int64_t heads = extents[3];
  const Shape shape = {extents[0], extents[1], extents[2] * heads};
  return {format("A `SelfAttention` with {} heads reads a tensor of shape {}. What is the shape of "
                 "its attention weights?",
                 heads, to_string(shape)),
          to_string(nn::SelfAttention(shape[2], heads).weights(zeros(shape)).shape()),
          "Each head of each example has a table of positions by positions. The width is gone."};
}

Question one_head() {
  const int64_t heads = pick(2, 4), head = pick(1, heads - 1), position = pick(1, 2);
  const int64_t width = 2 * heads;
  const Tensor x = arange(3 * width).reshape({1, 3, width});
  return {format("`x` has shape {} and holds 0, 1, 2 and so on. What are the elements of "
                 "`split_heads(x, {})[{{0, {}, {}}}]`?",
                 to_string(x.shape()), heads, head, position),
          text(split_heads(x, heads)[{0, head, position}].data()),
          format("Position {} starts with the number {}, and head {} has the two that come {} "
                 "further on.",
                 position, position * width, head, 2 * head)};
}

Question hidden_scores() {
  const int64_t remembered = pick(2, 9), fresh = pick(3, 6);
  return {format("A causal layer has {} positions in its cache, and is given {} more. How many of "
                 "one head's {} by {} scores are hidden?",
                 remembered, fresh, fresh, remembered + fresh),
          text(future_mask(fresh, remembered + fresh).sum().data()),
          format("The cache is all in the past. The first new position cannot see {} others, the "
                 "next {}, and so on down to 0.",
                 fresh - 1, fresh - 2)};
}

Question weight_count() {
  const int64_t heads = pick(2, 5), width = 10 * heads;
  return {format("How many numbers are trained in a `SelfAttention` of width {} with {} heads and "
                 "no biases?",
                 width, heads),
          fmt::to_string(nn::SelfAttention(width, heads, causal, nn::no_bias).parameter_count()),
          format("The queries, the keys, the values and the output each take a matrix of {0} by "
                 "{0}, however many heads share it.",
                 width)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {equal_scores, weights_shape, one_head, hidden_scores, weight_count});
}
