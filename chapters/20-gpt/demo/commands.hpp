// What the tool can do. Each command has its options, and a function that obeys them.
#pragma once

#include <demo/arguments.hpp>
#include <functional>

namespace gradus::demo {

struct Command {
  std::string name;
  std::string purpose;
  Usage (*usage)();
  void (*run)(const Arguments& given);
};

using Commands = std::vector<Command>;

// This chapter's. Later ones add theirs.
Commands gpt_commands();

// The usage, with a list of the commands after its summary.
Usage with_commands(Usage usage, const Commands& commands);

// Obeys the command that the first word names. With none, it runs `otherwise` as any demo is run.
int run_tool(int argc, char** argv, const Commands& commands, const Usage& usage,
             const std::function<void(const Arguments&)>& otherwise);

Usage first_run_usage();
void first_run(const Arguments& given);

Usage train_usage();
void train_command(const Arguments& given);

Usage sample_usage();
void sample_command(const Arguments& given);

Usage eval_usage();
void eval_command(const Arguments& given);

}  // namespace gradus::demo
