// What is handed out and marked at one time: the exercises or the steps of some chapters.
#pragma once

#include "exercises/exercise.hpp"
#include "exercises/source.hpp"

namespace tutor {

struct Assignment {
  Course course;
  Chapters chapters;
  bool empty = false;          // whether it is on the empty-file track
  bool has_solutions = false;  // a handout's copy of the course has starters in their place
  bool hints = false;          // whether a handout has them
  Exercises exercises{};       // on the empty-file track, one for each step, with no files
  Files starters{};

  // "02-broadcasting", or "01-ndarray..03-ops".
  std::string name() const;
  int points() const;
};

// `spelling` is a chapter or a range. Finding nothing to do there is a UsageError.
Assignment load_assignment(const Course& course, const std::string& spelling, bool empty);

// In Markdown.
std::string table_of_points(const Exercises& exercises);

// A student's files for an assignment: those of its exercises with their helpers, or all of mine/.
struct Submission {
  Files sources{};
  Files problems{};    // for a file that was sent and cannot be used, the reason
  Strings unopened{};  // archives and folders, each with the reason
};

// For each of the exercise's files that cannot be marked, a sentence that says why.
Strings files_lacking(const Submission& submission, const Exercise& exercise);

}  // namespace tutor
