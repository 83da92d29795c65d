// ./gradus handout: a workspace whose copy of the course has starters in place of one chapter's
// solutions, and nothing of the chapters after it.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "copies.hpp"
#include "exercises/starter.hpp"
#include "handout/folders.hpp"
#include "handout/handout.hpp"
#include "handout/leaks.hpp"
#include "handout/pages.hpp"
#include "handout/private.hpp"
#include "learner/workspace.hpp"
#include "status.hpp"

namespace tutor {
namespace {

// An exercises.yaml with no hints, mistakes or bugs, each of which quotes the solution.
std::string tasks_alone(const Exercises& exercises) {
  YAML::Emitter yaml;
  yaml << YAML::BeginSeq;
  for (const Exercise& exercise : exercises) {
    yaml << YAML::BeginMap;
    yaml << "name" << exercise.name << "title" << exercise.title;
    yaml << "minutes" << exercise.minutes << "points" << exercise.points;
    yaml << "files" << YAML::Flow << exercise.files;
    yaml << "tests" << YAML::Flow << exercise.suites;
    yaml << "needs" << YAML::Flow << exercise.needs;
    yaml << "task" << YAML::Literal << exercise.task;
    yaml << YAML::EndMap;
  }
  yaml << YAML::EndSeq;
  return std::string(yaml.c_str()) + "\n";
}

// The earlier chapters come from the public course, so that last week's private exercises are not
// handed out solved.
void copy_with_starters(const Course& course, const Course& source, const Chapter& chapter,
                        const fs::path& to) {
  const Exercises exercises = assigned_exercises(source, chapter);
  copy_course(course, chapters_up_to(course, chapter), to);
  const fs::path folder = fs::path("chapters") / chapter.name;
  fs::copy(source.root / folder, to / folder,
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  for (const Exercise& exercise : exercises) {
    for (const std::string& file : exercise.files) {
      write_file(to / exercise.path_of(file), starter_text(source, exercise, file));
    }
  }
  write_file(to / folder / "exercises.yaml", tasks_alone(exercises));
  fs::remove(to / folder / "quiz.cpp");  // its answers need the solutions
}

// A lesson's program or a stage's answer may well call or imitate a solution, and the other notes
// are for teachers and authors.
void keep_what_students_read(const fs::path& root) {
  const Strings notes = {"learning.md", "semantics.md", "from-numpy-and-pytorch.md",
                         "glossary.md", "files.md",     "gpt.md"};
  for (const fs::path& file : files_under(root / "notes")) {
    if (!is_one_of(file.string(), notes)) fs::remove(root / "notes" / file);
  }
  for (const fs::path& folder : fs::directory_iterator(root / "chapters")) {
    fs::remove_all(folder / "lesson");
    fs::remove_all(folder / "stage");
  }
  std::string pages;
  for (const fs::path& file : files_under(root)) {
    if (file.extension() != ".md") continue;
    const std::string page = without_solutions(read_file(root / file), [](const std::string&) {
      return "*This part is an exercise, so its code is left out of the handout.*";
    });
    write_file(root / file, page);
    pages += page;
  }
  for (const fs::path& file : files_under(root / "chapters")) {
    const bool figure = file.parent_path().filename() == "figures";
    if (figure && !contains(pages, file.filename().string())) fs::remove(root / "chapters" / file);
  }
}

// The lessons speak to the owner of a workspace, who has every chapter still to solve.
void address_students(const Course& course, const Chapter& assigned, const fs::path& root) {
  for (const Chapter& chapter : chapters_up_to(course, assigned)) {
    const fs::path lesson = root / "chapters" / chapter.name / "README.md";
    if (!fs::exists(lesson)) continue;
    const char* advice =
        chapter.name == assigned.name
            ? "These are your assignment. Run `./gradus check`, which names the file to edit.\n"
              "When you have finished, `./gradus submit` packs your work to hand in."
            : "They come solved in this handout.";
    write_file(lesson, replaced(read_file(lesson), how_to_begin(chapter), advice));
  }
}

// A link to what only the copy of the course has now leads there; one to what is absent is undone.
void mend_links(const fs::path& root, const fs::path& copy) {
  for (const fs::path& file : files_under(root)) {
    if (file.extension() != ".md") continue;
    const fs::path folder = (root / file).parent_path();
    const auto mend = [&](const std::string& path) -> std::string {
      if (fs::exists(folder / path)) return path;
      const fs::path inner = (copy / file.parent_path() / path).lexically_normal();
      return fs::exists(inner) ? inner.lexically_relative(folder).string() : "";
    };
    write_file(root / file, with_links_mended(read_file(root / file), mend));
  }
}

}  // namespace

int handout_command(const Course& course, const Arguments& arguments) {
  require_solutions(course);
  const Chapter& chapter = find_chapter(course, arguments.text("CH"));
  const fs::path out = arguments.text("--out");
  require_vacant(out);
  const Course source = chosen_course(course, arguments, Hidden::left_out);

  // Nothing reaches `out` until it has passed the check.
  const TemporaryFolder draft;
  const fs::path copy = draft.path() / ".gradus" / "course";
  copy_with_starters(course, source, chapter, copy);
  keep_what_students_read(copy);
  address_students(course, chapter, copy);
  require_no_leak(source, chapter, copy);
  lay_out(source, {draft.path(), chapter.name, chapter.name});
  fs::remove(draft.path() / "compile_commands.json");  // it names this machine's folders
  mend_links(draft.path(), copy);
  fs::create_directories(out);
  fs::copy(draft.path(), out, fs::copy_options::recursive);

  const Exercises exercises = load_exercises(source, chapter);
  for (const Exercise& exercise : exercises) {
    fmt::print("  {:<24} {:>3} points {:>3} minutes\n", exercise.name, exercise.points,
               exercise.minutes);
  }
  fmt::print(
      "The handout of {} is in {}. Give out the whole folder, with its hidden .gradus.\n"
      "Students start at its README.md, and hand in what ./gradus submit packs.\n",
      chapter.name, out.string());
  return exit_done;
}

}  // namespace tutor
