// A step of a stage, as chapters/*/stage/stage.yaml declares it. notes/authoring.md has the format.
#pragma once

#include "exercises/exercise.hpp"
#include "files.hpp"

namespace tutor::stages {

struct Step {
  std::string chapter;
  std::string name;
  std::string title;
  int points;
  Strings adds;  // signatures, such as "double Array::at(Ints index)"
  Strings hints;
  std::vector<Mistake> mistakes;
  fs::path tests;
  fs::path answer;   // the one file that its stage adds to our library; none in an assignment
  bool has_program;  // whether its stage has a train.cpp

  std::string stage() const { return chapter.substr(0, 2); }
  std::string brief() const { return "chapters/" + chapter + "/stage/README.md"; }
};

using Steps = std::vector<Step>;

// Those of every stage, in order.
Steps load_steps(const Course& course);

// Those that `keep` is true of.
Steps those(Steps steps, const auto& keep) {
  std::erase_if(steps, [&](const Step& step) { return !keep(step); });
  return steps;
}

// Writes our answer to the stages of `steps` into `mine`, with a mine.hpp that includes it.
void write_answer(const Steps& steps, const fs::path& mine);
// The same for all the stages whose chapters' names do not come after `last`.
void write_answer_up_to(const Course& course, const std::string& last, const fs::path& mine);

}  // namespace tutor::stages
