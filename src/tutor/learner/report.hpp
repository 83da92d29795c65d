// The ways of telling what a check found.
#pragma once

#include "learner/checker.hpp"

namespace tutor::learner {

// An exercise's finding, or that of a whole chapter's tests.
struct Checked {
  std::string chapter;
  std::string name;
  Strings suites;
  Finding finding;
};

// A row for each exercise, and what those that pass have printed.
void print_states(const Exercises& exercises, const std::vector<Checked>& results);
// The first failure, under a line that begins with `subject`.
void print_failure(const std::string& subject, const Finding& finding);
// What to do about an exercise that is not done.
void print_advice(const Exercise& exercise, const Finding& finding);
// How to get a hint, if there are any, or a debugger.
void print_stuck(const std::string& name, const Strings& hints);
// What to do when there is no failure to look at.
void print_next(const Record& record);
// Names the copies to read that the learner has edited, in this chapter or those it builds on.
void print_edited_copies(const Record& record, const Chapter& chapter);

// Builds the chapter's tests on `tried`, and prints the command that runs the first failure in a
// debugger, stopping in what the learner wrote for `suspect`.
void print_debugging(const Checker& checker, const Chapter& chapter, const Exercises& tried,
                     const Exercise& suspect, const Finding& finding);

// The command that runs one test of `program` in a debugger, and stops at each of `places`.
void print_debugger_command(const fs::path& program, const std::string& test,
                            const Strings& places);

std::string junit_xml(const Course& course, const std::vector<Checked>& results);

}  // namespace tutor::learner
