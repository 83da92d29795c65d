// Tries the learner's code, wherever the record does not already have the answer.
#pragma once

#include "build.hpp"
#include "exercises/workbench.hpp"
#include "learner/record.hpp"

namespace tutor::learner {

class Checker {
 public:
  explicit Checker(const Record& record) : record_(record) {}

  const Record& record() const { return record_; }

  // The exercise's tests, with the reference for everything else. `again` ignores the record.
  Finding check(const Exercise& exercise, bool again = false);
  // The same for a program to mend that is still as it was given. Nothing is recorded.
  Finding symptom_of(const Exercise& exercise);
  // Whether that test of the exercise runs the learner's code of `other`.
  bool runs_code_of(const Exercise& other, const Exercise& exercise, const std::string& test);
  // The exercises that are done, of this chapter and those that it builds on.
  Exercises solved_up_to(const Chapter& chapter);
  // All of the chapter's tests, on all of those exercises at once. This is optimised, since
  // some of those tests take a million steps.
  Finding check_together(const Chapter& chapter, bool again = false);

  // Builds ahead what a check in this chapter will need.
  void prepare(const std::string& chapter) { workbench(chapter); }

  Replacements files_of(const Exercises& exercises) const;
  // Where to build for one purpose. Hold a BuildLock on it meanwhile.
  fs::path folder(const std::string& purpose) const;
  // A compiler's or a test's words, with paths as the learner knows them.
  std::string shortened(const std::string& text) const;

 private:
  const Workbench& workbench(const std::string& chapter);
  Finding attempt(const std::string& chapter, Mode mode, const Exercises& exercises,
                  const Strings& tests);
  std::string culprit(const std::string& chapter, const Exercises& solved, const Finding& failure);

  const Record& record_;
  std::map<std::string, Workbench> workbenches_;
};

}  // namespace tutor::learner
