// The frame around every demo.
//
//   void train(const demo::Arguments& arguments) {
//     const int64_t steps = arguments.integer("--steps", 1000);
//     ...
//   }
//
//   int main(int argc, char** argv) {
//     return demo::run(argc, argv, {"Trains a model.", {{"--steps N", "how long"}}}, train);
//   }
#pragma once

#include <chrono>
#include <csignal>
#include <demo/arguments.hpp>
#include <functional>
#include <string_view>

namespace gradus::demo {

// The signal that asked the demo to stop, if it catches signals in order to save its work first.
inline volatile std::sig_atomic_t interrupted = 0;

// Answers --help, or calls `body`. Returns the exit status: 0, or 2 after turning an exception
// into one "error: ..." message on stderr, or 128 plus `interrupted`, which is 130 for Ctrl-C.
int run(int argc, const char* const* argv, const Usage& usage,
        const std::function<void(const Arguments&)>& body);

// Prints an underlined title, with a blank line before it.
void heading(std::string_view text);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gradus::demo
