// Which steps a learner has passed. .gradus/progress/NAME.passed has the fingerprint of the library
// and the tests with which that step last passed.
#pragma once

#include "learner/record.hpp"
#include "stages/step.hpp"

namespace tutor::stages {

class Progress {
 public:
  Progress(const Course& course, Workspace workspace)
      : course_(course), workspace_(std::move(workspace)), steps_(load_steps(course)) {}
  // It is a UsageError unless the workspace is on this track.
  explicit Progress(const learner::Record& record);

  const Steps& steps() const { return steps_; }
  fs::path mine() const { return workspace_.root / "mine"; }
  // Of everything in mine/.
  std::string fingerprint_now() const;

  bool has_passed(const Step& step) const { return fs::exists(file_of(step)); }
  bool passed_with(const Step& step, const std::string& library) const;
  void note_passed(const Step& step, const std::string& library) const;
  void forget(const Step& step) const { fs::remove(file_of(step)); }

  // The first step that has never passed, or else the last.
  const Step& current() const;
  // What a step's name, a stage or a range of them means, or a UsageError.
  Steps named(const std::string& name) const;

 private:
  fs::path file_of(const Step& step) const {
    return workspace_.own("progress") / (step.name + ".passed");
  }

  const Course& course_;
  Workspace workspace_;
  Steps steps_;
};

// "Next: ...", with what to add and where the brief is.
void introduce(const Step& step);

}  // namespace tutor::stages
