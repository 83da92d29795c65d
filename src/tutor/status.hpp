// How a command ends.
#pragma once

#include <stdexcept>

namespace tutor {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;  // by Ctrl-C

// How a command ends whose work was done by a program that ended with `status`.
inline int exit_like(int status) {
  const bool is_ours =
      status == exit_done || status == exit_bad_input || status == exit_interrupted;
  return is_ours ? status : exit_failed;
}

// Bad usage or input. Any other exception ends the command with exit_failed.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The machine stopped the compiler or a test, so there is no verdict on the code, and none is kept.
struct NoVerdict : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tutor
