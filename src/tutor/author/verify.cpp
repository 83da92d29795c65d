// ./gradus verify [CH] [--fix]: that the lessons, the exercises and the stages still fit the code.
#include "author/author.hpp"
#include "build.hpp"
#include "handout/private.hpp"
#include "python.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor {
namespace {

bool check_lessons(const Course& course, const Arguments& arguments) {
  const std::string python =
      python_with(course, "src/book/lessons/requirements.txt", "verify-venv");
  Command checker = book_tool(course, python, "lessons");
  if (arguments.has("--fix")) checker.arguments.emplace_back("--fix");
  Strings programs = {"tutor"};
  for (const Chapter& chapter : chosen_chapters(course, arguments)) {
    for (const std::string& program : {chapter.demo(), "lesson-" + chapter.name}) {
      if (course.has_program(program)) programs.push_back(program);
    }
    if (arguments.has("CH")) checker.arguments.push_back(chapter.name);
  }
  build(course, programs);
  return run(checker).ok();
}

}  // namespace

int verify_command(const Course& course, const Arguments& arguments) {
  const std::string only = arguments.text("--only");
  if (arguments.has("--only") && !is_one_of(only, {"lessons", "exercises", "stages"})) {
    throw UsageError("--only takes lessons, exercises or stages, not '" + only + "'");
  }
  const bool is_private = arguments.has("--private");
  if (is_private && !is_one_of(only, {"", "exercises"}))
    throw UsageError("--private has no " + only);
  const Course source = with_private(course, arguments.text("--private"), Hidden::included);
  const Chapters chapters = chosen_chapters(course, arguments);
  const auto skips = [&](const std::string& part) {
    return (!only.empty() && only != part) || (is_private && part != "exercises");
  };
  const bool lessons_hold = skips("lessons") || check_lessons(course, arguments);
  const bool exercises_hold = skips("exercises") || prove_exercises(source, chapters, is_private);
  const bool stages_hold = skips("stages") || stages::prove_stages(course, chapters);
  return lessons_hold && exercises_hold && stages_hold ? exit_done : exit_failed;
}

}  // namespace tutor
