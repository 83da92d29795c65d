// An exercise, as its chapter's exercises.yaml declares it. notes/authoring.md has the format.
#pragma once

#include <string>
#include <vector>

#include "course.hpp"

namespace tutor {

// Text that occurs once in a file's solution, and what to put in its place.
struct Edit {
  std::string file;
  std::string replace;
  std::string with;
};

struct Mistake {
  std::string what;
  std::vector<Edit> edits;
  std::string says;  // part of the first failure's report
};

struct Exercise {
  std::string chapter;
  std::string name;
  std::string title;
  std::string task;
  int minutes = 0;
  int points = 0;
  Strings files{};   // within the chapter's folder: "gradus/strides.cpp"
  Strings suites{};  // of GoogleTest
  Strings needs{};   // the siblings without which its tests cannot pass
  Strings hints{};
  std::vector<Edit> bugs{};  // a program to mend has these instead of holes
  std::vector<Mistake> mistakes{};
  std::vector<Edit> renamed{};  // since a release; an update makes these edits wherever they fit

  std::string id() const { return chapter.substr(0, 2) + "/" + name; }
  // From the root of the course or of a workspace.
  std::string path_of(const std::string& file) const { return "chapters/" + chapter + "/" + file; }
  Strings paths() const {
    Strings all = files;
    for (std::string& file : all) file = path_of(file);
    return all;
  }
};

using Exercises = std::vector<Exercise>;

// In their order; none if the chapter has no exercises.yaml. A faulty file is a UsageError.
Exercises load_exercises(const Course& course, const Chapter& chapter);

}  // namespace tutor
