#include "marking/assignment.hpp"

#include <fmt/format.h>

#include "exercises/starter.hpp"
#include "learner/workspace.hpp"
#include "stages/step.hpp"
#include "status.hpp"

namespace tutor {

std::string Assignment::name() const {
  return chapters.front().name + (chapters.size() > 1 ? ".." + chapters.back().name : "");
}

int Assignment::points() const {
  int sum = 0;
  for (const Exercise& exercise : exercises) sum += exercise.points;
  return sum;
}

Assignment load_assignment(const Course& course, const std::string& spelling, bool empty) {
  const std::optional<Workspace> workspace = workspace_of(course);
  Assignment set{course, select_chapters(course, spelling), empty,
                 !workspace || workspace->handout.empty()};
  for (const Chapter& chapter : set.chapters) {
    for (const stages::Step& step : empty ? stages::load_steps(course) : stages::Steps()) {
      if (step.chapter != chapter.name || step.points == 0) continue;
      set.exercises.push_back({step.chapter, step.name, step.title, "", 0, step.points});
    }
    for (const Exercise& exercise : empty ? Exercises() : load_exercises(course, chapter)) {
      set.exercises.push_back(exercise);
      for (const std::string& file : exercise.files) {
        const std::string path = exercise.path_of(file);
        set.starters[path] = set.has_solutions ? starter_text(course, exercise, file)
                                               : read_file(course.root / path);
      }
    }
  }
  if (!set.exercises.empty()) return set;
  throw UsageError(set.name() + (empty ? " has no stage" : " has no exercises"));
}

std::string table_of_points(const Exercises& exercises) {
  std::string table = "| exercise | task | in | points |\n|---|---|---|---|\n";
  for (const Exercise& exercise : exercises) {
    table += fmt::format("| {} | {} | `{}` | {} |\n", exercise.id(), exercise.title,
                         exercise.files.empty() ? "mine/" : join(exercise.files, "`, `"),
                         exercise.points);
  }
  return table;
}

Strings files_lacking(const Submission& submission, const Exercise& exercise) {
  Strings reasons;
  for (const fs::path path : exercise.files.empty() ? Strings{"mine/mine.hpp"} : exercise.paths()) {
    if (submission.problems.contains(path)) {
      reasons.push_back(submission.problems.at(path));
    } else if (!submission.sources.contains(path)) {
      reasons.push_back(path.filename().string() + " is missing");
    }
  }
  return reasons;
}

}  // namespace tutor
