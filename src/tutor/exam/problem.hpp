// A question of an exam, with its part of the key.
#pragma once

#include <cstdint>

#include "exercises/exercise.hpp"

namespace tutor::exam {

enum class Kind { pencil, bug, code };

struct Problem {
  Kind kind = Kind::pencil;
  std::string chapter{};
  std::string source{};  // the exercise, or the place in the quiz. A paper uses each only once
  std::string title{};
  std::string ask{};     // the quiz's question, or the exercise's task
  std::string task{};    // that of the one function
  Strings given{};       // the comments and declarations that the listing relies on
  Strings listing{};     // for code to write, it has an empty line where that goes
  Strings names{};       // from the library, which that code may need
  Strings answer{};      // the number or word, the mended lines, or the code
  std::string place{};   // of a bug: "Line 4"
  std::string why{};     // the reason for the number, or what the bug does
  Strings remarks{};     // what a test says of the bug, or the typical slips in the code
  std::size_t size = 0;  // in tokens to read or to write, which stands in for difficulty

  int points() const { return kind == Kind::pencil ? 2 : kind == Kind::bug ? 4 : 7; }
  int minutes() const { return kind == Kind::pencil ? 2 : kind == Kind::bug ? 6 : 8; }
  // All that a student sees of it.
  std::string text() const {
    return join({ask, task, join(given, "\n"), join(listing, "\n")}, "\n");
  }

  bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

// Each of the exercise's bugs to find and functions to write that is fit for paper.
Problems problems_from(const Course& course, const Exercise& exercise);

// Papers with the same kind of question on the same chapter in each place.
std::vector<Problems> draw_papers(const Problems& bank, std::size_t versions, std::int64_t seed);

}  // namespace tutor::exam
