// Compiling a library with the tests of some steps, and running them.
#pragma once

#include "exercises/compiler.hpp"
#include "exercises/test_run.hpp"
#include "stages/step.hpp"

namespace tutor::stages {

struct Verdict {
  std::string missing{};   // a signature that the library does not have
  std::string obstacle{};  // or why else it does not build
  TestRuns runs{};

  bool passed() const { return missing.empty() && obstacle.empty() && all_passed(runs); }
  // What a learner is told of the first thing that is wrong.
  std::string report() const;
};

// Once made, it may be used from several threads, each with a folder of its own.
class Judge {
 public:
  explicit Judge(const Course& course, Mode mode = Mode::checked, Confinement confine = {});

  const Compiler& compiler() const { return compiler_; }

  // The steps become one program, `folder`/tests.
  Verdict build(const fs::path& mine, const Steps& steps, const fs::path& folder) const;
  // The same, and runs it.
  Verdict judge(const fs::path& mine, const Steps& steps, const fs::path& folder) const;

 private:
  Verdict explain(const Outcome& failure, const fs::path& mine, const Steps& steps,
                  const fs::path& folder) const;

  Steps all_;
  Manifest manifest_;
  Compiler compiler_;
};

}  // namespace tutor::stages
