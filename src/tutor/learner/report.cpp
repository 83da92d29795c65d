#include "learner/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "copies.hpp"
#include "learner/given.hpp"
#include "learner/learner.hpp"
#include "status.hpp"
#include "tree.hpp"

namespace tutor::learner {
namespace {

bool is_at_fault(const Checked& result) {
  return result.finding.state == State::failing &&
         is_one_of(result.finding.culprit, {"", result.name});
}

std::string state_in_words(const Checked& result) {
  const Finding& finding = result.finding;
  if (is_at_fault(result)) return "failing";
  if (!finding.culprit.empty()) return "waiting for " + finding.culprit;
  return finding.state == State::done ? "done" : finding.obstacle;
}

std::string progress_in(const Record& record, const Chapter& chapter) {
  if (!record.workspace().counts(chapter.name)) return "given";
  const Exercises exercises = record.exercises_of(chapter.name);
  if (exercises.empty()) return "";
  if (record.is_finished(chapter.name)) return "done";
  std::string marks;
  for (const Exercise& exercise : exercises) {
    const bool begun = record.finding(exercise).state != State::not_started;
    marks += record.has_passed(exercise) ? '#' : begun ? '+' : '.';
  }
  return fmt::format("{} {}/{}", marks, std::count(marks.begin(), marks.end(), '#'), marks.size());
}

}  // namespace

void print_states(const Exercises& exercises, const std::vector<Checked>& results) {
  std::size_t state_width = 0;
  std::size_t name_width = 0;
  for (const Checked& result : results) {
    state_width = std::max(state_width, state_in_words(result).size());
    name_width = std::max(name_width, result.name.size());
  }
  fmt::print("{}\n", bold(exercises.front().chapter));
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    const std::string state = state_in_words(results[i]);
    const std::string row = fmt::format("{:<{}}  {:<{}}  {}", state, state_width, exercises[i].name,
                                        name_width, exercises[i].title);
    fmt::print("  {}\n", is_at_fault(results[i]) ? bold(row) : row);
  }
  for (const Checked& result : results) {
    if (result.finding.state != State::done || result.finding.printed.empty()) continue;
    fmt::print("\nIn one of its tests, {} printed:\n{}", result.name, result.finding.printed);
  }
}

void print_failure(const std::string& subject, const Finding& finding) {
  const TestReport* first = finding.first_failure();
  if (first == nullptr) {
    fmt::print("\n{}\n\n{}", bold(subject + " does not build:"), finding.obstacle);
    return;
  }
  const auto passed = std::count_if(finding.tests.begin(), finding.tests.end(),
                                    [](const TestReport& test) { return test.failure.empty(); });
  const auto not_run = std::count_if(finding.tests.begin(), finding.tests.end(),
                                     [](const TestReport& test) { return !test.was_run; });
  fmt::print("\n{}\n\n{}",
             bold(fmt::format("{} passes {} of {} tests{}. The first failure:", subject, passed,
                              finding.tests.size(),
                              not_run == 0 ? "" : fmt::format(", with {} not run", not_run))),
             first->failure);
}

void print_advice(const Exercise& exercise, const Finding& finding) {
  if (finding.state == State::not_started) {
    fmt::print("\nNext: {}, about {} minutes. Its task is at the top of\n  {}\n",
               bold(exercise.name), exercise.minutes, join(exercise.paths(), " and "));
  } else if (finding.state == State::waiting) {
    fmt::print("\n{} is {}, which its tests need.\n", exercise.name, finding.obstacle);
  } else {
    fmt::print("\nYour code is in {}\n", join(exercise.paths(), " and "));
    if (finding.first_failure() != nullptr) print_stuck(exercise.name, exercise.hints);
  }
}

void print_stuck(const std::string& name, const Strings& hints) {
  fmt::print("Stuck? {}./gradus check {} --debug\n",
             hints.empty() ? "" : "./gradus hint " + name + "  or  ", name);
}

void print_next(const Record& record) {
  const Chapter& chapter = record.current_chapter();
  const Exercises exercises = record.exercises_of(chapter.name);
  const Exercise* next = record.focus(exercises);
  if (record.is_finished(chapter.name)) {
    fmt::print("\nEvery exercise is done. {}\n", record.is_handout()
                                                     ? "To hand them in: ./gradus submit"
                                                     : "You have written the library.");
  } else if (next == nullptr || record.finding(*next).state != State::not_started) {
    fmt::print("\nNext: ./gradus check, which will look at {}\n", chapter.name);
  } else {
    print_advice(*next, record.finding(*next));
    fmt::print("The lesson is chapters/{}/README.md\n", chapter.name);
  }
}

void print_edited_copies(const Record& record, const Chapter& chapter) {
  for (const Chapter& other : chapters_up_to(record.course(), {chapter})) {
    for (const auto& [path, given] : given_in(record.course(), record.workspace(), other)) {
      const bool is_run_as_it_is = path.ends_with("/demo.cpp") || path.ends_with("/train.cpp");
      if (given.learners || is_run_as_it_is || !path.ends_with("pp")) continue;
      const std::string now = fingerprint_of(record.workspace().root / path);
      if (now.empty() || now == fingerprint(given.text)) continue;
      fmt::print(
          stderr,
          "You have edited a file that is only a copy to read, so the change has no effect.\n"
          "To undo it: ./gradus reset {}\n\n",
          path);
    }
  }
}

int overview(const Course& course) {
  const Record record(course);
  std::map<std::string, std::string> progress;
  for (const Chapter& chapter : course.chapters)
    progress[chapter.name] = progress_in(record, chapter);
  fmt::print("{}", draw_tree(course.chapters, progress));
  if (record.exercises().empty()) return exit_done;

  const auto done =
      std::count_if(record.exercises().begin(), record.exercises().end(),
                    [&](const Exercise& exercise) { return record.has_passed(exercise); });
  fmt::print("\n{} of {} exercises done.  {}\n", done, record.exercises().size(),
             dim("# done   + begun   . not started"));
  print_next(record);
  return exit_done;
}

}  // namespace tutor::learner
