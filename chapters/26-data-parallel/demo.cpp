// One GPT, trained by one, two and three ranks. It is also chapter 20's tool, with --ranks.
#include <fmt/format.h>

#include <demo/main.hpp>
#include <demo/rank_commands.hpp>
#include <gradus/data_parallel.hpp>
#include <gradus/next_token.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

constexpr int steps = 20;

void train_as_threads(int count) {
  std::vector<std::unique_ptr<nn::GPT>> models(count);
  for (auto& model : models) {
    manual_seed(0);
    model = std::make_unique<nn::GPT>(
        GPTConfig{.vocab_size = 16, .context = 16, .layers = 2, .heads = 2, .width = 32});
  }
  const Tensor text = remainder(arange(1000) * arange(1000), 16);
  std::vector<Dataset> batches(steps);
  for (Dataset& batch : batches) batch = random_windows(text, 8, 16);

  std::vector<double> losses;
  int64_t remembered = 0;
  const std::vector<int64_t> sent = run_as_threads(count, [&](Ranks& ranks) {
    nn::GPT& model = *models[ranks.rank()];
    optim::AdamW optimizer(model.parameters(), {.lr = 0.003, .eps = 1e-6});
    ShardedAdam shards(ranks, optimizer);
    for (const Dataset& batch : batches) {
      optimizer.zero_grad();
      const double loss = backward_together(ranks, model.parameters(), batch, [&](auto& shard) {
        return next_token_loss(model, shard);
      });
      shards.step();
      if (ranks.rank() == 0) losses.push_back(loss);
    }
    if (ranks.rank() != 0) return;
    for (const auto& [name, memory] : optimizer.state_dict()) {
      remembered += memory.ndim() > 0 ? memory.numel() : 0;
    }
  });
  fmt::print("{:5}{:12.4f}{:11.4f}{:14}{:16}\n", count, losses.front(), losses.back(), remembered,
             sent[0] / steps);
}

void compare(const Arguments& /*given*/) {
  heading("Twenty steps on batches of 8, as rank 0 sees them");
  fmt::print("ranks  first loss  last loss  Adam's state  sent each step\n");
  for (const int count : {1, 2, 3}) train_as_threads(count);
  fmt::print(
      "\nThese ranks were threads. For processes, try ./gradus run 26 -- race\n"
      "and ./gradus lm train --ranks 2\n");
}

}  // namespace

int main(int argc, char** argv) {
  Commands commands = gpt_commands();
  add_ranks(commands);
  commands.push_back({"race", "time an all-reduce and a step, over MPI", race_usage, race_command});
  return run_tool(argc, argv, commands,
                  {"With no command, trains one small GPT on one, two and three ranks."}, compare);
}
