#include <fmt/format.h>

#include <demo/commands.hpp>
#include <demo/main.hpp>

namespace gradus::demo {

Commands gpt_commands() {
  return {{"train", "train a model on your own text", train_usage, train_command},
          {"sample", "write with a model", sample_usage, sample_command},
          {"eval", "measure a model's loss on a text", eval_usage, eval_command}};
}

Usage with_commands(Usage usage, const Commands& commands) {
  usage.summary += "\nThe commands, each of which has a --help of its own:\n";
  for (const Command& command : commands) {
    usage.summary += fmt::format("\n  {:10}{}", command.name, command.purpose);
  }
  return usage;
}

int run_tool(int argc, char** argv, const Commands& commands, const Usage& usage,
             const std::function<void(const Arguments&)>& otherwise) {
  for (const Command& command : commands) {
    if (argc > 1 && argv[1] == command.name) {
      return run(argc - 1, argv + 1, command.usage(), command.run);
    }
  }
  return run(argc, argv, with_commands(usage, commands), otherwise);
}

}  // namespace gradus::demo
