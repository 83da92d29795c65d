#include "learner/given.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exercises/starter.hpp"
#include "marking/assignment.hpp"
#include "pages.hpp"

namespace tutor {
namespace {

constexpr const char* launcher_text = R"sh(#!/bin/sh
own=$(dirname -- "$0")/.gradus
[ -d "$own/course" ] || mv "$own/next" "$own/course" # an update was interrupted
exec sh "$own/course/gradus" "$@"
)sh";

constexpr const char* ignored_text = R"(/.gradus/course/build/
/compile_commands.json
/.cache/
.DS_Store
)";

constexpr const char* scratch_text = R"(// Yours to play in. Run it with: ./gradus run scratch
// Include any chapter's headers. It runs on your own code wherever you have solved an exercise.
#include <gradus/ndarray.hpp>
#include <gradus/print.hpp>

using namespace gradus;

int main() {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  fmt::print("{}\n", a);
}
)";

constexpr const char* empty_scratch_text = R"(// Yours to play in. Run it with: ./gradus run scratch
#include <cstdio>
#include <mine.hpp>

int main() { std::puts("Whatever you have written in mine/ can be used here."); }
)";

std::string readme_text(const Course& course, const Workspace& workspace) {
  const bool assignment = !workspace.handout.empty();
  std::string page = fmt::format(
      R"(# {0}

Begin with [the {2} of {1}](chapters/{1}/{3}README.md).
Then run `./gradus check` (or `sh gradus check`), which names the file to edit.

| command | does |
|---|---|
| `./gradus check` | tests your code, and explains the first failure |
| `./gradus watch` | does that on each save |
| `./gradus run scratch` | runs `scratch.cpp`, which is yours to play in |
| {4} |

{5}
The others are copies to read. [Learning with Gradus](notes/learning.md) has the rest.
)",
      assignment ? "Assignment: " + workspace.handout : "My Gradus workspace", workspace.from,
      workspace.empty ? "brief" : "lesson", workspace.empty ? "stage/" : "",
      assignment ? "`./gradus submit` | packs the files to hand in, and says what they score"
                 : "`./gradus hint` | gives one more hint",
      workspace.empty
          ? "The files in `mine/` are yours to write."
          : "A file that begins with `// Exercise` is yours to edit, and `./gradus reset "
            "NAME` starts it again.");
  if (!assignment) return page;
  page +=
      "\n" + table_of_points(load_assignment(course, workspace.handout, workspace.empty).exercises);
  if (!workspace.empty) return page;
  return page +
         "\nKeep one folder for the term. In last week's, run `./gradus update --from "
         "THIS_FOLDER`:\nthat makes it this assignment, and leaves `mine/` as it is.\n";
}

void add_copies(const Workspace& workspace, const std::string& folder, GivenFiles& files) {
  const fs::path course = workspace.own("course");
  for (const fs::path& file : files_under(course / folder)) {
    const std::string path = folder / file;
    const bool backstage =
        is_one_of(file.filename().string(), {"exercises.yaml", "stage.yaml", "one-sitting.md",
                                             "CMakeLists.txt", ".DS_Store"}) ||
        contains(path, workspace.empty ? "/stage/answer/" : "/stage/");
    if (!backstage) files[path] = {read_file(course / path)};
  }
}

// In place of a lesson's fold: its summary, and how to see what it held.
std::string closed_fold(const std::string& fold, const Exercises& exercises) {
  std::string commands;
  for (const Exercise& exercise : exercises) {
    const auto is_listed = [&](const std::string& file) { return contains(fold, ": " + file); };
    if (std::none_of(exercise.files.begin(), exercise.files.end(), is_listed)) continue;
    commands += "`./gradus solution " + exercise.name + "` shows it beside your code. ";
  }
  return fmt::format("{}</summary>\n\n{}`./gradus book` has the whole lesson.\n\n</details>",
                     fold.substr(0, fold.find("</summary>")), commands);
}

}  // namespace

GivenFiles given_in(const Course& course, const Workspace& workspace, const Chapter& chapter) {
  GivenFiles files;
  add_copies(workspace, "chapters/" + chapter.name, files);
  if (!workspace.counts(chapter.name) && !workspace.empty) return files;
  const Exercises exercises = workspace.empty ? Exercises() : load_exercises(course, chapter);
  if (const auto lesson = files.find("chapters/" + chapter.name + "/README.md");
      lesson != files.end()) {
    lesson->second.text = without_solutions(
        lesson->second.text, [&](const std::string& fold) { return closed_fold(fold, exercises); });
  }
  for (const Exercise& exercise : exercises) {
    for (const std::string& file : exercise.files) {
      files[exercise.path_of(file)] = {starter_in(course, workspace, exercise, file), true,
                                       exercise.renamed};
    }
  }
  return files;
}

GivenFiles given_in(const Course& course, const Workspace& workspace) {
  GivenFiles files = {{"gradus", {launcher_text}},
                      {"README.md", {readme_text(course, workspace), true}},
                      {"scratch.cpp", {workspace.empty ? empty_scratch_text : scratch_text, true}},
                      {".gitignore", {ignored_text, true}},
                      {".gitattributes", {"* text=auto eol=lf\n", true}}};
  if (const fs::path file = ".devcontainer/devcontainer.json"; fs::exists(course.root / file)) {
    files[file] = {replaced(read_file(course.root / file), "sh .dev", "sh .gradus/course/.dev"),
                   true};
  }
  if (workspace.empty) files["mine/mine.hpp"] = {"", true};
  add_copies(workspace, "notes", files);
  for (const Chapter& chapter : course.chapters) files.merge(given_in(course, workspace, chapter));
  return files;
}

std::string starter_in(const Course& course, const Workspace& workspace, const Exercise& exercise,
                       const std::string& file) {
  if (workspace.handout.empty()) return starter_text(course, exercise, file);
  return read_file(workspace.own("course") / exercise.path_of(file));
}

std::string keep_copy(const Workspace& workspace, const std::string& path) {
  const fs::path file = path;
  fs::create_directories(workspace.root / "kept");
  for (int number = 1;; ++number) {
    const std::string copy =
        fmt::format("kept/{}.{}{}", file.stem().string(), number, file.extension().string());
    if (fs::exists(workspace.root / copy)) continue;
    fs::copy(workspace.root / path, workspace.root / copy, fs::copy_options::recursive);
    return copy;
  }
}

}  // namespace tutor
