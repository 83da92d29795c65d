#include "exercises/starter.hpp"

#include <fmt/format.h>

#include "exercises/shader.hpp"
#include "files.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr std::string_view opening = "// EXERCISE: ";
constexpr std::string_view continuation = "// |";
constexpr std::string_view closing = "// END EXERCISE";

// A stretch of a file: given as it stands, or a region with a task.
struct Stretch {
  std::string code;
  Strings task{};
  std::string indent{};
};

std::vector<Stretch> stretches_of(const Course& course, const std::string& path) {
  std::vector<Stretch> stretches(1);
  int number = 0;
  for (const std::string& line : lines_of(read_source(course.root / path))) {
    ++number;
    const std::string bare = trimmed(line);
    const bool inside = !stretches.back().task.empty();
    if (bare.starts_with(opening) && !inside) {
      stretches.push_back({"", {bare.substr(opening.size())}, line.substr(0, line.find('/'))});
    } else if (bare.starts_with(continuation) && inside && stretches.back().code.empty()) {
      stretches.back().task.push_back(trimmed(bare.substr(continuation.size())));
    } else if (bare == closing && inside) {
      stretches.emplace_back();
    } else if (contains(line, "EXERCISE")) {
      throw UsageError(fmt::format("{}:{}: this marker is out of place", path, number));
    } else {
      stretches.back().code += line + "\n";
    }
  }
  if (!stretches.back().task.empty()) throw UsageError(path + ": a region is not closed");
  return stretches;
}

std::string as_comment(const Strings& lines, const std::string& indent = "") {
  std::string text;
  for (const std::string& line : lines)
    text += indent + (line.empty() ? "//" : "// " + line) + "\n";
  return text;
}

// A region outside any function holds the reference's own helpers, and leaves only its remark.
std::string hole(Stretch region, const Exercise& exercise) {
  if (region.indent.empty()) return as_comment(region.task);
  region.task.front().insert(0, "TODO: ");
  return as_comment(region.task, region.indent) +
         fmt::format("{}todo(\"{}\");\n", region.indent, exercise.name);
}

}  // namespace

std::string solution_text(const Course& course, const Exercise& exercise, const std::string& file) {
  std::string text;
  for (const Stretch& stretch : stretches_of(course, exercise.path_of(file))) text += stretch.code;
  return text;
}

std::string starter_text(const Course& course, const Exercise& exercise, const std::string& file) {
  std::string code;
  for (const Stretch& stretch : stretches_of(course, exercise.path_of(file))) {
    code += stretch.task.empty() ? stretch.code : hole(stretch, exercise);
  }
  return fmt::format(
      "// Exercise {}: {}\n//\n{}\n{}{}", exercise.id(), exercise.title,
      as_comment(lines_of(exercise.task)),
      exercise.bugs.empty() && !is_shader(file) ? "#include <gradus/todo.hpp>\n" : "",
      edited(code, "exercise " + exercise.id(), file, exercise.bugs));
}

std::string edited(std::string text, const std::string& owner, const std::string& file,
                   const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) {
    if (edit.file != file) continue;
    const std::size_t at = text.find(edit.replace);
    if (at == std::string::npos || text.find(edit.replace, at + 1) != std::string::npos) {
      throw UsageError(
          fmt::format("{}: '{}' must occur exactly once in {}", owner, edit.replace, file));
    }
    text.replace(at, edit.replace.size(), edit.with);
  }
  return text;
}

}  // namespace tutor
