// ./gradus lm: chapter 20's tool, with all that the later chapters in this build add to it.
#include <fmt/format.h>

#include <demo/commands.hpp>
#include <gradus/error.hpp>

#if __has_include(<demo/llama_commands.hpp>)
#include <demo/llama_commands.hpp>
#endif
#if __has_include(<demo/quantise_command.hpp>)
#include <demo/quantise_command.hpp>
#endif
#if __has_include(<demo/tuning_commands.hpp>)
#include <demo/tuning_commands.hpp>
#endif
#if __has_include(<gradus/gpu_device.hpp>)
#include <gradus/gpu_device.hpp>
#endif
#if __has_include(<demo/rank_commands.hpp>)
#include <demo/rank_commands.hpp>
#endif

using namespace gradus::demo;

int main(int argc, char** argv) {
  Commands commands = gpt_commands();
#if __has_include(<demo/llama_commands.hpp>)
  add_llama(commands);
#endif
#if __has_include(<demo/quantise_command.hpp>)
  add_quantise(commands);
#endif
#if __has_include(<demo/tuning_commands.hpp>)
  add_tuning(commands);
#endif
#if __has_include(<demo/rank_commands.hpp>)
  add_ranks(commands);
#endif
  const Usage usage{
      "Trains, runs, shrinks and tunes language models: ./gradus lm COMMAND [OPTIONS]",
      {{"COMMAND", "one of those"}}};
  return run_tool(argc, argv, commands, usage, [&](const Arguments& given) {
    if (given.has("COMMAND")) {
      throw gradus::ValueError("there is no command {}. See ./gradus lm --help",
                               given.text("COMMAND"));
    }
    fmt::print("{}", help_text(with_commands(usage, commands)));
  });
}
