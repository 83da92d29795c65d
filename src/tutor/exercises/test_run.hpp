// Running tests on code that may crash, loop or leave, and saying plainly what happened.
#pragma once

#include <cstdint>
#include <functional>

#include "files.hpp"
#include "process.hpp"

namespace tutor {

struct TestRun {
  std::string name;  // "Suite.Rule"
  bool passed = false;
  std::string place{};  // "file:line" of the check that failed, or of the crash
  Strings message{};    // the input, expected against actual, and the likely cause
  Strings printed{};    // what the code under test wrote
};

using TestRuns = std::vector<TestRun>;

bool all_passed(const TestRuns& runs);

// A few indented lines: the rule in words, the place and the message.
std::string describe_failure(const TestRun& run);

// "Suite.Rule" for each plain TEST in a source, or in a folder's. The program under test is not
// asked, since it could answer anything.
Strings declared_tests(const fs::path& place);

// Runs `tests` in a program whose main is src/support/exercise/main.cpp, starting it again after
// each crash. A test passes only if that main says so. `launch` captures the command's output.
TestRuns run_test_program(const fs::path& program, const Strings& tests, std::uint64_t seed,
                          const std::function<Outcome(Command)>& launch);

}  // namespace tutor
