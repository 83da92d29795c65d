// Running tests on code that may crash, loop or leave, and saying plainly what happened.
#pragma once

#include <cstdint>

#include "exercises/compiler.hpp"

namespace tutor {

struct TestRun {
  std::string name;  // "Suite.Rule"
  bool passed = false;
  std::string place{};  // "file:line" of the check that failed, or of the crash
  Strings message{};    // the input, expected against actual, and the likely cause
  Strings printed{};    // what the code under test wrote
  bool was_run = true;
  bool timed_out = false;
  bool crashed = false;
  std::string hole{};  // the exercise at whose todo() it failed, if it did
};

using TestRuns = std::vector<TestRun>;

bool all_passed(const TestRuns& runs);

// A few indented lines: the rule in words, the place and the message.
std::string describe_failure(const TestRun& run);

// "Suite.Rule" for each plain TEST in a source, or in a folder's, that has `part` in it. The
// program under test is not asked, since it could answer anything.
Strings declared_tests(const fs::path& place, const std::string& part = "");

struct Trial {
  std::uint64_t seed = 0;
  // Then the tests cannot start processes, and go on until the third that runs out of time. A
  // learner who is waiting hears of the first.
  bool for_marks = false;
  int most_cases = 1'000'000;  // of each test that draws them
};

// Runs `tests` in a program whose main is src/support/exercise/main.cpp, starting it again after
// each crash. A test passes only if that main says so.
TestRuns run_tests(const Compiler& compiler, const fs::path& program, const Strings& tests,
                   const Trial& trial = {});

}  // namespace tutor
