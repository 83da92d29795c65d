// From one command to several ranks.
#pragma once

#include <demo/arguments.hpp>
#include <gradus/ranks.hpp>

namespace gradus::demo {

// How many ranks mpiexec has started, or 0 if it did not start this process.
int ranks_started();

// Starts --ranks copies of this command on this machine, and waits for them. Returns whether all
// ended well. Ctrl-C makes `is_asked_to_stop` true in them.
bool start_ranks(const std::string& command, const Usage& usage, const Arguments& given);

bool is_asked_to_stop();

// Runs `program` as the rank that this process is. Only rank 0 is heard, unless another fails.
void be_a_rank(const Arguments& given, FunctionRef<void(Ranks&)> program);

}  // namespace gradus::demo
