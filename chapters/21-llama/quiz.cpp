// Pencil questions on the Llama.
#include <demo/quiz.hpp>
#include <gradus/llama.hpp>
#include <gradus/modes.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question norm() {
  const Array row = array({1.0, 7.0}, float64) * pick(2, 6);
  const Array gain = pick_numbers({2}) * 5;
  return {format("What is `rms_norm` of {} with the gain {}, if eps is 0?", text(row), text(gain)),
          text(rms_norm(row, gain, 0).data()),
          format("The root of the mean square is {}. Divide by that, and multiply by the gain.",
                 5 * row.at({0}))};
}

Question quarter_turn() {
  const Array head = pick_numbers({1, 4}, 1, 9);
  const Turns turns{array({{0.0, -1.0}}), array({{1.0, 0.0}})};
  return {format("A head is {}. `rotary` turns its first pair by a quarter of a circle, and its "
                 "second by a half. What is it then?",
                 text(head[0])),
          text(rotary(head, turns).data()[0]),
          "The first pair is numbers 0 and 2, and (a, b) becomes (-b, a). The second changes both "
          "signs."};
}

Question same_score() {
  const int64_t key = pick(1, 9), gap = pick(2, 9), later = pick(20, 40);
  return {format("A query at position {} meets a key at position {}. With rotary positions, where "
                 "must the same key "
                 "stand to get the same score from the same query at position {}?",
                 key + gap, key, later),
          fmt::to_string(later - gap),
          format("The score depends only on the distance, which is {}.", gap)};
}

Question cache_size() {
  const int64_t groups = pick(1, 3), tokens = 5 * pick(1, 4);
  const LlamaConfig config{
      .vocab_size = 2, .layers = pick(2, 3), .heads = 6, .key_heads = groups, .width = 60};
  GPTCache cache;
  nn::Llama(config).next_logits(zeros({1, tokens}, int64), &cache);
  return {format("A Llama of width 60 has {} blocks, each with 6 heads and {} key heads. How many "
                 "numbers does its cache "
                 "hold after {} tokens?",
                 config.layers, groups, tokens),
          fmt::to_string(2 * cache[0].keys().numel() * config.layers),
          "Each block keeps a key and a value of 10 numbers for each key head and each token."};
}

Question hidden_width() {
  const int64_t width = 96 * pick(1, 8);
  return {format("A GPT of width {} has two matrices in each block's network, which is four times "
                 "as wide inside. How "
                 "wide is a SwiGLU with as many weights?",
                 width),
          fmt::to_string(LlamaConfig{.width = width}.hidden),
          "It has three matrices and not two, so it is two thirds as wide: 8/3 of the width."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {norm, quarter_turn, same_score, cache_size, hidden_width});
}
