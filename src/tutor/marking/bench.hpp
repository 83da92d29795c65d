// An assignment's tests, and the programs that they make with one student's files. This is all that
// marking knows of the two tracks.
#pragma once

#include <list>
#include <optional>

#include "exercises/workbench.hpp"
#include "marking/assignment.hpp"
#include "stages/judge.hpp"

namespace tutor {

// Once made, it may be used from several threads.
class Bench {
 public:
  Bench(const Assignment& assignment, const Confinement& confine);

  const Compiler& compiler() const;
  // All of the exercise's, or those that have `part` in their code.
  Strings tests_of(const Exercise& exercise, const std::string& part = "") const;
  bool is_hidden(const std::string& test) const { return is_one_of(test, hidden_); }

  // The tests of the exercise's chapter. The files of `theirs` are those in `folder`, and the rest
  // are the course's. On the empty-file track, it is the tests that are those of `theirs`.
  Built build(const fs::path& folder, const Exercise& exercise, const Strings& theirs,
              Hidden hidden) const;

 private:
  const Assignment& assignment_;
  std::map<std::string, Workbench> workbenches_;
  std::optional<stages::Judge> judge_;
  stages::Steps steps_;
  Strings hidden_;
};

// One student's files, and what has been built from them.
class Desk {
 public:
  Desk(const Bench& bench, const Files& files);

  const fs::path& folder() const { return folder_.path(); }
  // Each program is built once, and moved to a folder in which nothing else is.
  const Built& program(const Exercise& exercise, const Strings& theirs, Hidden hidden);

 private:
  const Bench& bench_;
  TemporaryFolder folder_;
  std::list<TemporaryFolder> rooms_;
  std::map<std::string, Built> programs_;
};

// "Suite.Rule" for each of a teacher's tests in the chapter. The course itself has none.
Strings hidden_tests(const Course& course, const Chapter& chapter);

}  // namespace tutor
