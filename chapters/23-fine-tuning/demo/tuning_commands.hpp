// What this chapter adds to the tool.
#pragma once

#include <demo/commands.hpp>

namespace gradus::demo {

inline constexpr const char* default_tuned = "tuned.safetensors";

Usage tune_usage();
void tune_command(const Arguments& given);

Usage export_usage();
void export_command(const Arguments& given);

inline void add_tuning(Commands& commands) {
  commands.push_back({"tune", "teach a model from conversations", tune_usage, tune_command});
  commands.push_back({"export", "write a model for other programs", export_usage, export_command});
}

}  // namespace gradus::demo
