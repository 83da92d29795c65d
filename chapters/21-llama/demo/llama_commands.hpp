// What this chapter adds to the tool.
#pragma once

#include <demo/commands.hpp>

namespace gradus::demo {

inline constexpr const char* default_chat_model = "smollm2";

// Adds `chat`, and `--arch llama` to `train`.
void add_llama(Commands& commands);

Usage chat_usage();
void chat_command(const Arguments& given);

}  // namespace gradus::demo
