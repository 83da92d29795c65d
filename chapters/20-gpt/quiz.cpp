// Pencil questions on the GPT.
#include <algorithm>
#include <demo/quiz.hpp>
#include <gradus/next_token.hpp>
#include <gradus/sampling.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question targets() {
  const Array tokens = randint(0, 10, {8});
  const int64_t start = pick(1, 4);
  return {
      format("A text is the tokens {}. Which tokens are the targets of the window of 3 that begins "
             "at place {}, counting from 0?",
             text(tokens), start),
      text(windows_at(tokens, full({1}, start), 3).targets.data()[0]),
      format("They are one place later than the inputs, so they begin at place {}.", start + 1)};
}

Question weights() {
  const GPTConfig config{.vocab_size = 10 * pick(2, 6),
                         .context = 10 * pick(1, 3),
                         .layers = pick(2, 4),
                         .heads = 2,
                         .width = 10,
                         .bias = nn::Bias::no};
  int64_t count = 0;
  for (const Tensor& weight : nn::GPT(config).parameters()) {
    if (weight.ndim() == 2) count += weight.numel();
  }
  return {format("A GPT has {} kinds of token, a context of {}, {} blocks of 2 heads, and a width "
                 "of 10. How many numbers do its matrices hold?",
                 config.vocab_size, config.context, config.layers),
          fmt::to_string(count),
          "There are 10 for each token and for each position, and 12 × 10 × 10 in each block. The "
          "last layer is the table again, and the heads make no difference."};
}

Question tempered() {
  const int64_t root = pick(2, 5), odds = root * root;
  const double temperature = pick(0, 1) == 0 ? 0.5 : 2;
  const std::vector<double> chances =
      next_token_chances(array({std::log(odds), 0.0}, float64), {temperature});
  return {format("At a temperature of 1, one token is {} times as likely as another. How many "
                 "times as likely is it at a temperature of {}?",
                 odds, temperature),
          format("{:.4g}", chances[0] / chances[1]),
          format("The gap between their logits is divided by {}, so the ratio is raised to the "
                 "power {}.",
                 temperature, 1 / temperature)};
}

Question nucleus() {
  const Ints order = shuffled(1, 4);
  const Array tenths = generate({4}, float64, cpu, [&](int64_t i) { return order[i] / 10.0; });
  const double top_p = std::array{0.3, 0.5, 0.6, 0.8, 0.95}.at(pick(0, 4));
  const std::vector<double> chances = next_token_chances(log(tenths), {.top_p = top_p});
  return {format("Four tokens have the chances {}. How many of them does a `top_p` of {} keep?",
                 text(tenths), top_p),
          fmt::to_string(4 - std::count(chances.begin(), chances.end(), 0.0)),
          format("From the likeliest down, the totals are 0.4, 0.7, 0.9 and 1. Stop at the first "
                 "that reaches {}.",
                 top_p)};
}

Question ruler() {
  const Ints order = shuffled(1, 4);
  std::vector<double> chances;
  for (const int64_t tenths : order) chances.push_back(tenths / 10.0);
  const double u = (2 * pick(1, 9) + 1) / 20.0;
  return {
      format(
          "Tokens 0 to 3 have the chances {}. Which token is picked when the random number is {}?",
          text(array(chances)), u),
      fmt::to_string(pick_token(chances, u)),
      format("Laid end to end, their stretches end at {}, {}, {} and 1.", order[0] / 10.0,
             (order[0] + order[1]) / 10.0, (10 - order[3]) / 10.0)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {targets, weights, tempered, nucleus, ruler});
}
