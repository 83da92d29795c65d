// Where training's memory goes, and what each of this chapter's ideas saves. It is also the whole
// tool of Part V, with `tune` and `export`.
#include <fmt/format.h>

#include <demo/llama_commands.hpp>
#include <demo/main.hpp>
#include <demo/quantise_command.hpp>
#include <demo/tuning_commands.hpp>
#include <gradus/tuning.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

void count_memory(const Arguments& given) {
  const LlamaConfig smollm2{
      .vocab_size = 49152, .layers = 30, .heads = 9, .key_heads = 3, .width = 576};
  const int64_t tokens = given.integer("--context", 256, 1, 8192);
  const int64_t rank = given.integer("--rank", 8, 1, 1024);
  heading(fmt::format("Megabytes to tune SmolLM2-135M on four windows of {} tokens", tokens));
  fmt::print("{:24}{:>9}{:>10}{:>13}{:>8}{:>8}\n", "", "weights", "learning", "activations",
             "logits", "total");
  const auto row = [](const char* name, const TrainingMemory& bytes) {
    fmt::print("{:24}{:9.0f}{:10.0f}{:13.0f}{:8.0f}{:8.0f}\n", name, bytes.weights / 1e6,
               bytes.learning / 1e6, bytes.activations / 1e6, bytes.logits / 1e6,
               bytes.total() / 1e6);
  };
  row("as in chapter 20", training_memory(smollm2, 4 * tokens));
  row("+ adapters", training_memory(smollm2, 4 * tokens, rank));
  row("+ one window at a time", training_memory(smollm2, tokens, rank));
  row("+ recomputing", training_memory(smollm2, tokens, rank, 2, Activations::recomputed));
  row("+ weights of 4 bits", training_memory(smollm2, tokens, rank, 0.7, Activations::recomputed));
  fmt::print("\nTo teach it a new habit: ./gradus lm tune\n");
}

}  // namespace

int main(int argc, char** argv) {
  Commands commands = gpt_commands();
  add_llama(commands);
  add_quantise(commands);
  add_tuning(commands);
  return run_tool(
      argc, argv, commands,
      {"With no command, counts the memory that tuning takes.",
       {{"--context N", "tokens in a window (256)"}, {"--rank N", "of the adapters (8)"}}},
      count_memory);
}
