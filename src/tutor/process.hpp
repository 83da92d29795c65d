// Running other programs. Arguments travel as a vector and never through a shell, so spaces and
// quotes in them are only text.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "strings.hpp"

namespace tutor {

// For a program that cannot be trusted to end. 0 means no limit.
struct Limits {
  int cpu_seconds = 0;
  int wall_seconds = 0;  // then it and its children are killed
  std::size_t memory_bytes = 0;
  std::size_t output_bytes = 0;
  bool childless = false;  // on Linux, it cannot start a process or open a socket
  unsigned user = 0;       // the user and group that it runs as, if we are root
};

struct Command {
  Strings arguments;                                               // the program comes first
  std::filesystem::path directory{};                               // if empty, the user's
  std::vector<std::pair<std::string, std::string>> environment{};  // added to the user's
  Limits limits{};
};

struct Outcome {
  int status = 0;  // as a shell gives it: 127 if it could not start, 128 + n after signal n
  int signal = 0;
  bool timed_out = false;
  bool flooded = false;
  Strings lines;  // both output streams, if they were captured

  bool ok() const { return status == 0; }
};

// Runs the command on the user's own input and output.
Outcome run(const Command& command);

// Runs the command with no input and collects its output, passing on each line as it arrives.
Outcome capture(const Command& command,
                const std::function<void(const std::string&)>& on_line = {});

// Does work that can wait. `is_over` is asked often while `capture` runs a program; if it says yes,
// that is stopped and the work is dropped. Programs with no deadline have the lowest priority.
void in_spare_time(const std::function<void()>& work, const std::function<bool()>& is_over);

// Does the work in a silent process that outlives this one.
void detach(const std::function<void()>& work);

}  // namespace tutor
