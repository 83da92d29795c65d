// A tool that trains a GPT on any text, writes with it and judges it. notes/gpt.md is its manual,
// and demo/ holds its parts; trainer.cpp is the one to read first.
#include <demo/commands.hpp>

using namespace gradus::demo;

int main(int argc, char** argv) {
  return run_tool(argc, argv, gpt_commands(), first_run_usage(), first_run);
}
