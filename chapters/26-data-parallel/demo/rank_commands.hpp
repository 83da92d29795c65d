// What this chapter adds to the tool.
#pragma once

#include <demo/commands.hpp>

namespace gradus::demo {

// Gives `train` the option --ranks.
void add_ranks(Commands& commands);

Usage race_usage();
void race_command(const Arguments& given);

}  // namespace gradus::demo
