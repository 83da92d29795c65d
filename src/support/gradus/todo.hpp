// What stands in a learner's file until they have written the code.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace gradus {

/// Throws, saying where it was called. The exception is no `Error`, so that a test which expects
/// one cannot mistake a hole for a refusal.
[[noreturn]] inline void todo(const std::string& exercise,
                              const std::string& file = __builtin_FILE(),
                              int line = __builtin_LINE()) {
  if (const char* token = std::getenv("GRADUS_REPORT")) {  // for the tutor: see exercise/main.cpp
    std::printf("%shole %s\n", token, exercise.c_str());
  }
  throw std::logic_error("exercise " + exercise + " still has a todo() at " +
                         file.substr(file.rfind('/') + 1) + ":" + std::to_string(line));
}

}  // namespace gradus
