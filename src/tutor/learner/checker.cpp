#include "learner/checker.hpp"

#include "exercises/explain.hpp"

namespace tutor::learner {

Finding Checker::check(const Exercise& exercise, bool again) {
  for (const Exercise& needed : record_.needed_by(exercise)) check(needed);
  Finding finding = record_.finding(exercise);
  const bool known = finding.state != State::unchecked;
  if (known && !(again && (finding.state == State::done || finding.state == State::failing))) {
    return finding;
  }
  for (const bool borrows : {false, true}) {
    record_.note_borrowing(exercise, borrows);
    const Exercises tried = record_.tried_with(exercise);
    const std::string key = record_.key(exercise.chapter, tried);
    finding = attempt(exercise.chapter, Mode::checked, tried,
                      workbench(exercise.chapter).tests_in(exercise.suites));
    // A save in the meantime leaves it open which version was tried.
    if (key == record_.key(exercise.chapter, tried)) record_.remember(exercise.name, key, finding);
    if (!finding.lacks_definition || !finding.culprit.empty()) break;
  }
  return record_.or_waiting(exercise, finding);
}

Finding Checker::symptom_of(const Exercise& exercise) {
  for (const Exercise& needed : record_.needed_by(exercise)) {
    if (check(needed).state != State::done) return {State::waiting, "waiting for " + needed.name};
  }
  return record_.or_waiting(exercise,
                            attempt(exercise.chapter, Mode::checked, record_.tried_with(exercise),
                                    workbench(exercise.chapter).tests_in(exercise.suites)));
}

// Without that code, a test that runs it meets the hole in a handout's starter, or passes on the
// reference, or lacks a helper.
bool Checker::runs_code_of(const Exercise& other, const Exercise& exercise,
                           const std::string& test) {
  Exercises rest = record_.tried_with(exercise);
  std::erase_if(rest, [&](const Exercise& one) { return one.name == other.name; });
  const Finding without = attempt(exercise.chapter, Mode::checked, rest, {test});
  return without.first_failure() == nullptr || without.first_failure()->hole == other.name;
}

Exercises Checker::solved_up_to(const Chapter& chapter) {
  Exercises solved = record_.exercises();
  std::erase_if(solved, [&](const Exercise& exercise) {
    return !builds_on(record_.course(), chapter, exercise.chapter) ||
           check(exercise).state != State::done;
  });
  return solved;
}

Finding Checker::check_together(const Chapter& chapter, bool again) {
  const Exercises solved = solved_up_to(chapter);
  const std::string key = record_.key(chapter.name, solved);
  Finding finding = record_.recall(chapter.name, key);
  if (finding.state != State::unchecked && !again) return finding;

  const Workbench& bench = workbench(chapter.name);
  finding = attempt(chapter.name, Mode::fast, solved, bench.tests_in(bench.all_suites()));
  if (finding.state == State::failing && finding.culprit.empty() && !record_.is_handout()) {
    finding.culprit = culprit(chapter.name, solved, finding);
  }
  if (key == record_.key(chapter.name, solved)) record_.remember(chapter.name, key, finding);
  return finding;
}

// Bisects for the point at which the test passes again, when the learner's exercises go back to the
// reference one by one from the earliest. If it takes two to fail, this names the earlier.
std::string Checker::culprit(const std::string& chapter, const Exercises& solved,
                             const Finding& failure) {
  Strings tests;
  if (const TestReport* test = failure.first_failure()) tests.push_back(test->name);
  std::ptrdiff_t fails = 0;
  std::ptrdiff_t passes = std::ssize(solved) + 1;
  while (passes - fails > 1) {
    const std::ptrdiff_t middle = (fails + passes) / 2;
    const Finding finding =
        attempt(chapter, Mode::fast, {solved.begin() + middle, solved.end()}, tests);
    (finding.state == State::done ? passes : fails) = middle;
  }
  return fails < std::ssize(solved) ? solved[fails].name : "";
}

Finding Checker::attempt(const std::string& chapter, Mode mode, const Exercises& exercises,
                         const Strings& tests) {
  const Workbench bench = workbench(chapter).in_mode(mode);
  // All chapters share a folder for optimised code, so that each file is compiled that way once.
  const fs::path place = folder(mode == Mode::fast ? "optimised" : chapter);
  const BuildLock lock(place);
  const Built built = bench.build_tests(files_of(exercises), place);
  Finding finding{State::failing, shortened(built.error)};
  finding.lacks_definition = built.lacks_definition;
  for (const Exercise& exercise : exercises) {
    if (files_of({exercise}).contains(built.culprit)) finding.culprit = exercise.name;
  }
  if (!built.ok()) return finding;

  TestRuns runs = run_tests(bench.compiler(), built.program, tests);
  if (all_passed(runs)) finding.state = State::done;
  for (TestRun& run : runs) {
    for (const auto& [path, source] : files_of(exercises)) {
      if (!run.passed) blame_dangling_rule(source, run);
    }
    finding.tests.push_back({run.name, run.passed ? "" : shortened(describe_failure(run)),
                             run.was_run, run.passed ? "" : run.hole});
    if (finding.printed.empty()) finding.printed = excerpt(run.printed, 8);
  }
  return finding;
}

const Workbench& Checker::workbench(const std::string& chapter) {
  const Course& course = record_.course();
  return workbenches_.try_emplace(chapter, course, find_chapter(course, chapter), Mode::checked)
      .first->second;
}

Replacements Checker::files_of(const Exercises& exercises) const {
  Replacements files;
  for (const Exercise& exercise : exercises) {
    for (const std::string& path : exercise.paths()) files[path] = record_.workspace().root / path;
  }
  return files;
}

fs::path Checker::folder(const std::string& purpose) const {
  fs::path path = record_.course().build / "learner" / purpose;
  fs::create_directories(path);
  return path;
}

std::string Checker::shortened(const std::string& text) const {
  const std::string copies = record_.course().root.string() + "/chapters/";
  return replaced(replaced(text, copies, "chapters/"), record_.workspace().root.string() + "/", "");
}

}  // namespace tutor::learner
