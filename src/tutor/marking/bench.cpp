#include "marking/bench.hpp"

namespace tutor {

Strings hidden_tests(const Course& course, const Chapter& chapter) {
  const fs::path folder = course.root / "chapters" / chapter.name / "tests";
  Strings tests;
  for (const fs::path& file : files_under(folder)) {
    if (file.string().starts_with("hidden_")) append(tests, declared_tests(folder / file));
  }
  return tests;
}

Bench::Bench(const Assignment& assignment, const Confinement& confine) : assignment_(assignment) {
  const Course& course = assignment.course;
  if (assignment.empty) {
    judge_.emplace(course, Mode::checked, confine);
    steps_ = stages::load_steps(course);
    return;
  }
  for (const Chapter& chapter : assignment.chapters) {
    workbenches_.try_emplace(chapter.name, course, chapter, Mode::checked, confine);
    append(hidden_, hidden_tests(course, chapter));
  }
}

const Compiler& Bench::compiler() const {
  return judge_ ? judge_->compiler() : workbenches_.begin()->second.compiler();
}

Strings Bench::tests_of(const Exercise& exercise, const std::string& part) const {
  for (const stages::Step& step : steps_) {
    if (step.name == exercise.name) return declared_tests(step.tests, part);
  }
  const Strings wanted =
      declared_tests(assignment_.course.root / "chapters" / exercise.chapter / "tests", part);
  Strings tests = workbenches_.at(exercise.chapter).tests_in(exercise.suites);
  std::erase_if(tests, [&](const std::string& test) { return !is_one_of(test, wanted); });
  return tests;
}

Built Bench::build(const fs::path& folder, const Exercise& exercise, const Strings& theirs,
                   Hidden hidden) const {
  if (judge_) {
    const auto is_wanted = [&](const stages::Step& step) { return is_one_of(step.name, theirs); };
    const stages::Steps steps = stages::those(steps_, is_wanted);
    return {folder / "tests", judge_->build(folder / "mine", steps, folder).report(), ""};
  }
  const Course& course = assignment_.course;
  Replacements files;
  for (const Exercise& other : assignment_.exercises) {
    const bool linked = builds_on(course, find_chapter(course, exercise.chapter), other.chapter);
    if (!linked || !is_one_of(other.name, theirs)) continue;
    for (const std::string& path : other.paths()) files[path] = folder / path;
  }
  return workbenches_.at(exercise.chapter).build_tests(files, folder, hidden);
}

Desk::Desk(const Bench& bench, const Files& files) : bench_(bench) {
  for (const auto& [path, text] : files) write_file(folder() / path, text);
}

const Built& Desk::program(const Exercise& exercise, const Strings& theirs, Hidden hidden) {
  const std::string key =
      exercise.chapter + (hidden == Hidden::included ? "+" : "-") + join(theirs, " ");
  if (programs_.contains(key)) return programs_[key];
  Built built = bench_.build(folder(), exercise, theirs, hidden);
  if (built.ok()) {
    const fs::path moved = rooms_.emplace_back().path() / "tests";
    fs::rename(std::exchange(built.program, moved), moved);
  }
  return programs_[key] = built;
}

}  // namespace tutor
