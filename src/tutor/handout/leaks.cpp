#include "handout/leaks.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "exercises/starter.hpp"

namespace tutor {
namespace {

constexpr std::size_t shortest_telling_line = 20;

std::string squeezed(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  return text;
}

// For each stretch of the solution that the starter lacks, the lines that would give it away.
std::vector<Strings> secrets_of(const std::string& solution, const std::string& starter,
                                const std::string& given) {
  std::vector<Strings> regions(1);
  for (const std::string& line : lines_of(solution)) {
    const std::string code = squeezed(line.substr(0, line.find("//")));
    if (code.size() < shortest_telling_line) continue;
    if (contains(starter, line)) {
      regions.emplace_back();
    } else if (!contains(given, code) && !is_one_of(code, regions.back())) {
      regions.back().push_back(code);
    }
  }
  return regions;
}

bool repeats(const std::string& text, const Strings& secrets) {
  const auto found = std::count_if(secrets.begin(), secrets.end(),
                                   [&](const std::string& line) { return contains(text, line); });
  return found >= (secrets.size() == 1 ? 1 : 2);
}

[[noreturn]] void refuse_leak(const fs::path& file, const std::string& what) {
  throw std::runtime_error("no handout was made, because " + file.string() + " gives away " + what);
}

}  // namespace

void require_no_leak(const Assignment& assignment, const fs::path& handout) {
  const Course& course = assignment.course;
  const Chapter& first = assignment.chapters.front();
  std::string given;
  std::map<fs::path, std::string> others;
  for (const fs::path& file : files_under(handout)) {
    const std::string text = read_file(handout / file);
    const bool code = is_one_of(file.extension().string(), {".cpp", ".hpp", ".comp", ".glsl"});
    // A starter has no markers, so this is a copy, or a file that exercises.yaml forgot.
    if (code && file.string().starts_with("chapters/") &&
        file.string() > "chapters/" + first.name && contains(text, "// END EXERCISE")) {
      refuse_leak(file, "a solution, and belongs to no exercise. List it or remove it.");
    }
    (code ? given : others[file]) += squeezed(text);
  }
  for (const Chapter& chapter : course.chapters) {
    if (chapter.name < first.name) continue;
    for (const Exercise& exercise : load_exercises(course, chapter)) {
      for (const std::string& file : exercise.files) {
        for (const Strings& secrets : secrets_of(solution_text(course, exercise, file),
                                                 starter_text(course, exercise, file), given)) {
          for (const auto& [path, text] : others) {
            if (!repeats(text, secrets)) continue;
            refuse_leak(path, "exercise " + exercise.id() +
                                  ".\nIn a page, put that code in a fold whose summary starts with "
                                  "\"Solution\".");
          }
        }
      }
    }
  }
}

}  // namespace tutor
