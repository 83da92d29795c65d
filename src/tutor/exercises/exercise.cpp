#include "exercises/exercise.hpp"

#include "exercises/shader.hpp"
#include "exercises/yaml.hpp"

namespace tutor {
namespace {

bool is_plain_word(const std::string& word) {
  return !word.empty() &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

Exercise read_exercise(const YAML::Node& node, const fs::path& folder) {
  allow_keys(node, {"name", "title", "task", "minutes", "points", "files", "tests", "needs",
                    "hints", "bugs", "mistakes", "renamed"});
  Exercise exercise;
  exercise.chapter = folder.filename();
  exercise.name = text_at(node, "name");
  exercise.title = text_at(node, "title");
  exercise.task = trimmed(text_at(node, "task"));
  exercise.minutes = count_at(node, "minutes");
  exercise.points = count_at(node, "points");
  exercise.files = texts_at(node, "files");
  exercise.suites = texts_at(node, "tests");
  exercise.needs = texts_at(node, "needs");
  exercise.hints = texts_at(node, "hints");
  if (!is_plain_word(exercise.name)) refuse(node, "a name has only small letters, digits, - and _");
  if (exercise.files.empty() || exercise.suites.empty()) refuse(node, "it needs files and tests");
  for (const fs::path file : exercise.files) {
    const bool built = file.parent_path() == "gradus" || file.parent_path() == "practice";
    const bool is_source =
        file.extension() == ".cpp" || (is_shader(file) && file.parent_path() == "gradus");
    if (!built || !is_source || !fs::is_regular_file(folder / file)) {
      refuse(node["files"], file.string() + " is no .cpp file in gradus/ or practice/");
    }
  }
  exercise.bugs = edits_at(node, "bugs", exercise.files);
  exercise.renamed = edits_at(node, "renamed", exercise.files);
  for (const YAML::Node& item : items_at(node, "mistakes")) {
    exercise.mistakes.push_back(read_mistake(item, exercise.files));
  }
  return exercise;
}

// Files are told apart by name alone, since that is all that survives some ways of handing in.
void check_against_siblings(const YAML::Node& node, const Exercises& all) {
  Strings names;
  Strings files;
  for (const Exercise& exercise : all) {
    if (is_one_of(exercise.name, names)) refuse(node, exercise.name + " is named twice");
    for (const std::string& needed : exercise.needs) {
      if (!is_one_of(needed, names)) refuse(node, needed + " is not an earlier exercise");
    }
    names.push_back(exercise.name);
    for (const fs::path file : exercise.files) {
      if (is_one_of(file.filename().string(), files))
        refuse(node, file.string() + " has two owners");
      files.push_back(file.filename());
    }
  }
}

}  // namespace

Exercises load_exercises(const Course& course, const Chapter& chapter) {
  const fs::path file = course.root / "chapters" / chapter.name / "exercises.yaml";
  if (!fs::exists(file)) return {};
  Exercises exercises;
  for_each_item(file, [&](const YAML::Node& node) {
    exercises.push_back(read_exercise(node, file.parent_path()));
    check_against_siblings(node, exercises);
  });
  return exercises;
}

}  // namespace tutor
