// Where the learner stands, as far as that can be told without compiling. What a check found is
// kept in .gradus/progress/, and holds until their files or the course's code change.
#pragma once

#include <map>
#include <vector>

#include "exercises/exercise.hpp"
#include "exercises/source.hpp"
#include "learner/workspace.hpp"

namespace tutor::learner {

enum class State { not_started, unchecked, waiting, failing, done };

struct TestReport {
  std::string name;
  std::string failure;  // empty if it passed
  bool was_run = true;
  std::string hole{};  // the exercise at whose todo() it failed, if it did
};

struct Finding {
  State state = State::unchecked;
  std::string obstacle{};  // why no test was run
  std::vector<TestReport> tests{};
  std::string culprit{};          // of several exercises that were tried at once, the one at fault
  std::string printed{};          // by the first test that printed anything; this is not remembered
  bool lacks_definition = false;  // nor is this: whether the linker missed a function

  // One in code that the learner wrote comes before one that only met a todo().
  const TestReport* first_failure() const;
};

// The workspace of this course, with any interrupted update finished. Elsewhere, a UsageError.
Workspace open_workspace(const Course& course);

class Record {
 public:
  explicit Record(const Course& course);

  const Course& course() const { return course_; }
  const Workspace& workspace() const { return workspace_; }
  bool is_handout() const { return !workspace_.handout.empty(); }

  // Those that are the learner's to write, in their order.
  const Exercises& exercises() const { return exercises_; }
  Exercises exercises_of(const std::string& chapter) const;
  // What an exercise's name, the path of its file, a chapter or a range means, or a UsageError.
  Exercises named(const std::string& name) const;
  // Its files, and the helpers that they include.
  Files work_of(const Exercise& exercise) const;
  std::string work_in(const Exercises& exercises) const;  // a fingerprint of those
  // The exercise, and its siblings that are begun if it borrows a helper from one of them, or if
  // this is a handout, which has no reference for them.
  Exercises tried_with(const Exercise& exercise) const;
  void note_borrowing(const Exercise& exercise, bool borrows) const;
  // In a handout, the siblings that must pass before it is tried.
  Exercises needed_by(const Exercise& exercise) const;
  // The finding, unless all that stopped the tests was a hole in one of those siblings.
  Finding or_waiting(const Exercise& exercise, const Finding& finding) const;

  // Whether its starter is a whole program with bugs in it, and has no holes.
  bool is_to_mend(const Exercise& exercise) const;
  Finding finding(const Exercise& exercise) const;
  // Whether these very files passed, though perhaps before the course was updated.
  bool has_passed(const Exercise& exercise) const;
  // The first chapter that is unfinished, or else the last. Those that the learner has skipped come
  // after the others, unless they have changed since they were checked.
  const Chapter& current_chapter() const;
  bool is_finished(const std::string& chapter) const;
  // The first of these that is begun but not done, or else the first that is not done, or null.
  const Exercise* focus(const Exercises& exercises) const;

  // The exercise or step that the last check spoke of, if there has been one.
  std::string last_checked() const;
  const Exercise* last_exercise() const;
  void note_checked(const std::string& name) const;

  // Stands for all that a finding on these exercises, with the tests of `chapter`, depends on.
  std::string key(const std::string& chapter, const Exercises& exercises) const;
  // `name` is an exercise's or a chapter's. The end of a key will do, and so an empty one.
  Finding recall(const std::string& name, const std::string& key) const;
  void remember(const std::string& name, const std::string& key, const Finding& finding) const;

 private:
  bool is_begun(const Exercise& exercise) const;
  const std::string& code_of(const std::string& folder) const;

  const Course& course_;
  Workspace workspace_;
  Exercises exercises_;
  mutable std::map<std::string, std::string> code_;  // the fingerprints of the course's folders
};

}  // namespace tutor::learner
