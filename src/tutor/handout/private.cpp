#include "handout/private.hpp"

#include <fmt/format.h>

#include <cctype>
#include <gradus/text.hpp>

#include "build.hpp"
#include "copies.hpp"
#include "diagnose.hpp"
#include "exercises/exercise.hpp"
#include "exercises/yaml.hpp"
#include "marking/bench.hpp"
#include "status.hpp"

namespace tutor {
namespace {

void add_file(const fs::path& from, const fs::path& to) {
  if (fs::exists(to)) throw UsageError(from.string() + " has the name of a file of the course");
  write_file(to, read_source(from));
}

// Errors name the teacher's file and line, and not those of the joined list.
void add_exercises(const Course& draft, const Chapter& chapter, const fs::path& from) {
  const fs::path list = draft.root / "chapters" / chapter.name / "exercises.yaml";
  const std::size_t before = load_exercises(draft, chapter).size();
  Strings lines = fs::exists(list) ? lines_of(read_file(list)) : Strings{};
  const int skipped = static_cast<int>(lines.size());
  for (const std::string& line : lines_of(gradus::read_text(from))) {
    lines.push_back(trimmed(line) == "---" ? "" : line);
  }
  write_lines(list, lines);
  try {
    if (load_exercises(draft, chapter).size() > before) return;
  } catch (const UsageError& error) {
    std::size_t digits = 0;
    const std::string rest = replaced(error.what(), list.string() + ":", "");
    const int line = std::stoi(rest, &digits) - skipped;
    throw UsageError(fmt::format("{}:{}{}", from.string(), line, rest.substr(digits)));
  }
  throw UsageError(from.string() + " lists no exercise. Each starts with '- name:' at the margin.");
}

// A hidden test that no exercise runs would be passed over in silence.
void require_owners(const Course& draft, const Chapter& chapter) {
  const Exercises exercises = load_exercises(draft, chapter);
  Strings suites;
  for (const Exercise& exercise : exercises) {
    suites.insert(suites.end(), exercise.suites.begin(), exercise.suites.end());
  }
  for (const std::string& test : hidden_tests(draft, chapter)) {
    if (is_one_of(test.substr(0, test.find('.')), suites)) continue;
    throw UsageError(fmt::format("the hidden test {} is in no exercise's suite. Those of {} are {}",
                                 test, chapter.name, join(suites, ", ")));
  }
}

void lay_over(const Course& draft, const Chapter& chapter, const fs::path& from, Hidden hidden) {
  const fs::path to = draft.root / "chapters" / chapter.name;
  for (const fs::path& file : files_under(from)) {
    const bool source = file.extension() == ".cpp";
    const bool code = source || file.extension() == ".hpp";
    const fs::path folder = file.parent_path();
    if (contains("/" + file.string(), "/.") || file.string().ends_with('~')) continue;
    if (code && (folder == "practice" || folder == "tests")) {
      add_file(from / file, to / file);
    } else if (source && folder == "hidden") {
      if (hidden == Hidden::left_out) continue;
      add_file(from / file, to / "tests" / ("hidden_" + file.filename().string()));
    } else if (file != "exercises.yaml" && file.extension() != ".md") {
      throw UsageError((from / file).string() +
                       " is out of place. A chapter's private folder holds exercises.yaml, C++ in "
                       "practice/ and tests/, and .cpp files in hidden/.");
    }
  }
  if (fs::exists(from / "exercises.yaml")) add_exercises(draft, chapter, from / "exercises.yaml");
  require_owners(draft, chapter);
}

// The chapters that have a folder in `folder`.
Chapters private_chapters(const Course& course, const fs::path& folder) {
  if (!fs::is_directory(folder)) throw UsageError("there is no folder " + folder.string());
  if (is_within(folder, course.root)) {
    throw UsageError("keep " + folder.string() + " outside the course, which others may copy");
  }
  Chapters chapters;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".yaml") || name.ends_with(".yml")) {
      if (name != shape_file)
        throw UsageError("rename " + entry.path().string() + " to " + shape_file);
    }
    if (!entry.is_directory() || std::isdigit(static_cast<unsigned char>(name[0])) == 0) continue;
    chapters.push_back(find_chapter(course, name));
    if (chapters.back().name != name) {
      throw UsageError("rename " + entry.path().string() + " to " + chapters.back().name);
    }
  }
  if (chapters.empty() && !fs::exists(folder / shape_file)) {
    throw UsageError(folder.string() +
                     " has no assignment.yaml, and no folder named after a chapter, such as " +
                     course.chapters.front().name);
  }
  return chapters;
}

// Files that have not changed keep their times, so that nothing is compiled twice.
void mirror(const fs::path& from, const fs::path& to) {
  for (const fs::path& file : files_under(to)) {
    if (!fs::exists(from / file)) fs::remove(to / file);
  }
  for (const fs::path& file : files_under(from)) {
    const std::string bytes = read_file(from / file);
    if (!fs::exists(to / file) || read_file(to / file) != bytes) write_file(to / file, bytes);
  }
}

// With the course's own compiler and libraries.
void configure_like(const Course& course, const fs::path& root, const fs::path& build) {
  Command command{{course.cmake, "-S", root, "-B", build}};
  for (const std::string& line : lines_of(read_file(course.build / "CMakeCache.txt"))) {
    const std::string name = line.substr(0, line.find(':'));
    if (name == "CMAKE_GENERATOR") {
      command.arguments.push_back("-G" + line.substr(line.find('=') + 1));
    } else if (is_one_of(name, {"CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS", "CMAKE_PREFIX_PATH",
                                "GRADUS_FETCH", "GRADUS_FMT_HEADER_ONLY"})) {
      command.arguments.push_back("-D" + line);
    }
  }
  const Outcome outcome = capture(command);
  if (!outcome.ok()) {
    throw std::runtime_error("cannot configure the private copy:\n" + first_error(outcome.lines));
  }
}

// One file serves the term, so a name in it may be any chapter's, and on either track.
void reshape(const Course& course, Assignment& assignment, const YAML::Node& shape) {
  allow_keys(shape, {"drop", "points", "hints"});
  Strings known;
  for (const stages::Step& step : stages::load_steps(assignment.course)) known.push_back(step.name);
  for (const Chapter& chapter : assignment.course.chapters) {
    for (const Exercise& exercise : load_exercises(assignment.course, chapter))
      known.push_back(exercise.name);
  }
  Strings names = texts_at(shape, "drop");
  const Strings dropped = names;
  if (shape["points"] && !shape["points"].IsMap())
    refuse(shape["points"], "write points as {name: 20}");
  for (const auto& entry : shape["points"]) names.push_back(entry.first.Scalar());
  for (const std::string& name : names) {
    if (!is_one_of(name, known)) refuse(shape, "there is no exercise or step '" + name + "'");
  }
  if (shape["hints"] && !YAML::convert<bool>::decode(shape["hints"], assignment.hints)) {
    refuse(shape["hints"], "hints is true or false");
  }
  for (Exercise& exercise : assignment.exercises) {
    if (shape["points"] && shape["points"][exercise.name])
      exercise.points = count_at(shape["points"], exercise.name);
    if (!is_one_of(exercise.name, dropped)) continue;
    for (const std::string& path : exercise.paths()) {
      // A handout gives the solution of what is dropped.
      if (!fs::exists(course.root / path))
        refuse(shape, exercise.name + " is your own. Take its files away instead");
      assignment.starters.erase(path);
    }
    for (Exercise& other : assignment.exercises) {
      if (std::erase(other.needs, exercise.name) > 0) append(other.needs, exercise.needs);
    }
  }
  std::erase_if(assignment.exercises,
                [&](const Exercise& exercise) { return is_one_of(exercise.name, dropped); });
  if (assignment.exercises.empty()) refuse(shape, "this drops all of " + assignment.name());
}

}  // namespace

Course with_private(const Course& course, const fs::path& folder, Hidden hidden) {
  const Chapters chapters = folder.empty() ? Chapters() : private_chapters(course, folder);
  if (chapters.empty()) return course;
  const TemporaryFolder scratch;
  Course draft = course;
  draft.root = scratch.path();
  copy_course(course, course.chapters, draft.root);
  for (const Chapter& chapter : chapters) lay_over(draft, chapter, folder / chapter.name, hidden);

  const fs::path cache = course.build / "private" /
                         fmt::format("{:x}-{}", fs::hash_value(fs::canonical(folder)),
                                     hidden == Hidden::included ? "hidden" : "open");
  const BuildLock lock(course);
  mirror(draft.root, cache / "course");
  configure_like(course, cache / "course", cache / "build");
  return load_course(cache / "build");
}

Assignment chosen_assignment(const Course& course, const Arguments& arguments, Hidden hidden) {
  const fs::path folder = arguments.text("--private");
  Assignment assignment = load_assignment(with_private(course, folder, hidden),
                                          arguments.text("CH"), arguments.has("--empty"));
  if (!folder.empty() && fs::exists(folder / shape_file)) {
    read_yaml(folder / shape_file,
              [&](const YAML::Node& shape) { reshape(course, assignment, shape); });
  }
  return assignment;
}

}  // namespace tutor
