// Turns chapter 20's GPT into a Llama, one piece at a time, and measures what each piece buys.
// It is also chapter 20's tool, which can now train a Llama and chat.
#include <fmt/format.h>

#include <demo/hybrid.hpp>
#include <demo/llama_commands.hpp>
#include <demo/main.hpp>
#include <demo/recipe.hpp>
#include <demo/users_text.hpp>
#include <gradus/clip.hpp>
#include <gradus/next_token.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

constexpr int64_t window = 64;

// Chapter 20's recipe. Every model meets the same windows.
double held_out_loss(const PairedModel& model, const Corpus& corpus, int64_t steps, uint64_t seed) {
  optim::AdamW optimizer = optimizer_for(model, 0.003);
  const optim::Schedule schedule{
      .warmup = std::min<int64_t>(100, steps / 10), .total = steps, .floor = 0.1};
  manual_seed(seed);
  for (int64_t step = 0; step < steps; ++step) {
    optimizer.zero_grad();
    next_token_loss(*model.network, random_windows(corpus.training, 12, window)).backward();
    optim::clip_grad_norm_(optimizer.parameters(), 1);
    optimizer.set_lr_factor(schedule(step));
    optimizer.step();
  }
  return text_loss(*model.network, corpus.held_out);
}

void climb(const Arguments& given) {
  const bool quick = given.has("--quick");
  const int64_t steps = given.integer("--steps", quick ? 2 : 400, 1);
  const int64_t seed = given.integer("--seed", 0);
  Text text = chosen_text(given);
  const auto letters = std::make_shared<CharTokenizer>(text.content);
  const Corpus corpus = split_text(std::move(text), *letters, quick ? 0.005 : 0.1);
  const GPTConfig shape{
      .vocab_size = letters->vocab_size(), .context = window, .width = quick ? 16 : 128};

  heading(fmt::format("{} steps on {}", steps, corpus.name));
  fmt::print("{:22}{:>8}{:>17}{:>16}\n", "", "weights", "cache a token", "held-out loss");
  const std::vector<std::pair<const char*, Pieces>> rungs = {
      {"chapter 20's GPT", {}},
      {"+ RMSNorm", {.rms = true}},
      {"+ rotary positions", {.rms = true, .turned = true}},
      {"+ SwiGLU", {.rms = true, .turned = true, .gated = true}},
      {"+ grouped keys", {.rms = true, .turned = true, .gated = true, .key_heads = 2}}};
  for (const auto& [name, pieces] : rungs) {
    manual_seed(seed);
    const PairedModel model = paired(std::make_shared<Hybrid>(shape, pieces), letters);
    const int64_t cached = 2 * shape.layers * pieces.key_heads * (shape.width / shape.heads);
    fmt::print("{:22}{:8}{:11} bytes{:16.3f}\n", name, model.network->parameter_count(),
               cached * sizeof(float), held_out_loss(model, corpus, steps, seed));
    std::fflush(stdout);
  }
  fmt::print("\nThe last is a Llama. To talk to a larger one: ./gradus lm chat\n");
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"With no command, trains five models, each a step nearer to a Llama.",
                    {{"--data FILE", "the text to learn from (the prose of Part I)"},
                     encoding_parameter(),
                     {"--steps N", "how long to train each (400)"},
                     {"--seed N", "for the weights and the windows (0)"},
                     {"--quick", "only a glimpse: tiny models, for a few steps"}}};
  Commands commands = gpt_commands();
  add_llama(commands);
  return run_tool(argc, argv, commands, usage, climb);
}
