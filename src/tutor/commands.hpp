// The tutor's commands, described without the parser that reads them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "course.hpp"

namespace tutor {

// The form tells the kind: "CH" is a word, "--out DIR" takes a value, and "--fix" is a flag.
struct Parameter {
  std::string form;
  std::string help;
  bool required = false;
};

// What the user typed, by name: "CH", "--out" or "--fix".
struct Arguments {
  std::map<std::string, std::string> given;
  Strings passed_on;  // what followed --

  bool has(const std::string& name) const { return given.contains(name); }
  std::string text(const std::string& name) const { return has(name) ? given.at(name) : ""; }
  // A whole number from `least` to `most`, or a UsageError.
  std::int64_t integer(const std::string& name, std::int64_t fallback, std::int64_t least,
                       std::int64_t most) const;
};

struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  int (*run)(const Course&, const Arguments&);  // returns the exit status
  std::string after_dashes{};                   // if it takes arguments after --, how
};

using Subcommands = std::vector<Subcommand>;

inline constexpr const char* chapter_help =
    "2, 02, broadcasting, 02-broadcasting, or a range like 01..03";

// The chapters that CH names, or all of them if it was left out.
Chapters chosen_chapters(const Course& course, const Arguments& arguments);

// Each of these lists is in the folder of its commands.
Subcommands reader_commands();
Subcommands learner_commands();
Subcommands quiz_commands();
Subcommands handout_commands();
Subcommands exam_commands();
Subcommands grading_commands();
Subcommands author_commands();

// ./gradus with no command.
int overview_command(const Course& course);

}  // namespace tutor
