#include "handout/private.hpp"

#include <fmt/format.h>

#include <cctype>
#include <gradus/text.hpp>

#include "build.hpp"
#include "copies.hpp"
#include "diagnose.hpp"
#include "exercises/exercise.hpp"
#include "exercises/test_run.hpp"
#include "handout/folders.hpp"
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
      const std::string name = "hidden_" + file.filename().string();
      add_file(from / file, to / "tests" / name);
      add_file(from / file, to / "hidden" / name);  // where hidden_tests() looks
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
    if (!entry.is_directory() || std::isdigit(static_cast<unsigned char>(name[0])) == 0) continue;
    chapters.push_back(find_chapter(course, name));
    if (chapters.back().name != name) {
      throw UsageError("rename " + entry.path().string() + " to " + chapters.back().name);
    }
  }
  if (chapters.empty()) {
    throw UsageError(folder.string() + " has no folder named after a chapter, such as " +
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

}  // namespace

Course with_private(const Course& course, const fs::path& folder, Hidden hidden) {
  const Chapters chapters = private_chapters(course, folder);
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

Strings hidden_tests(const Course& copy, const Chapter& chapter) {
  const fs::path folder = copy.root / "chapters" / chapter.name / "hidden";
  return fs::exists(folder) ? declared_tests(folder) : Strings{};
}

Course chosen_course(const Course& course, const Arguments& arguments, Hidden hidden) {
  if (!arguments.has("--private")) return course;
  return with_private(course, arguments.text("--private"), hidden);
}

}  // namespace tutor
