// ./gradus handout: a workspace whose copy of the course has starters in place of the assignment's
// solutions, and nothing of the chapters after it.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "copies.hpp"
#include "exercises/starter.hpp"
#include "handout/handout.hpp"
#include "handout/leaks.hpp"
#include "handout/private.hpp"
#include "learner/workspace.hpp"
#include "pages.hpp"
#include "stages/step.hpp"
#include "status.hpp"

namespace tutor {
namespace {

// An exercises.yaml with no mistakes or bugs, which quote the solution, and hints only on request.
std::string tasks_alone(const Exercises& exercises, const Chapter& chapter, bool hints) {
  YAML::Emitter yaml;
  yaml << YAML::BeginSeq;
  for (const Exercise& exercise : exercises) {
    if (exercise.chapter != chapter.name) continue;
    yaml << YAML::BeginMap;
    yaml << "name" << exercise.name << "title" << exercise.title;
    yaml << "minutes" << exercise.minutes << "points" << exercise.points;
    yaml << "files" << YAML::Flow << exercise.files;
    yaml << "tests" << YAML::Flow << exercise.suites;
    yaml << "needs" << YAML::Flow << exercise.needs;
    yaml << "task" << YAML::Literal << exercise.task;
    if (hints) yaml << "hints" << exercise.hints;
    yaml << YAML::EndMap;
  }
  yaml << YAML::EndSeq;
  return std::string(yaml.c_str()) + "\n";
}

// The same for a stage.yaml. A step that is dropped is still to be written, for no points.
std::string steps_alone(const Assignment& assignment, const Chapter& chapter, bool hints) {
  YAML::Emitter yaml;
  yaml << YAML::BeginSeq;
  for (const stages::Step& step : stages::load_steps(assignment.course)) {
    if (step.chapter != chapter.name) continue;
    int points = 0;
    for (const Exercise& exercise : assignment.exercises)
      points += exercise.name == step.name ? exercise.points : 0;
    yaml << YAML::BeginMap << "name" << step.name << "title" << step.title << "points" << points;
    yaml << "adds" << step.adds << "hints" << (hints ? step.hints : Strings()) << YAML::EndMap;
  }
  yaml << YAML::EndSeq;
  return std::string(yaml.c_str()) + "\n";
}

void write_tasks(const Assignment& assignment, const fs::path& root, bool hints) {
  for (const Chapter& chapter : assignment.chapters) {
    const fs::path folder = root / "chapters" / chapter.name;
    if (!assignment.empty) {
      write_file(folder / "exercises.yaml", tasks_alone(assignment.exercises, chapter, hints));
    } else if (fs::exists(folder / "stage")) {
      write_file(folder / "stage/stage.yaml", steps_alone(assignment, chapter, hints));
    }
  }
}

// The earlier chapters come from the public course, so that last week's private exercises are not
// handed out solved. An exercise that is dropped is given.
void copy_with_starters(const Course& course, const Assignment& assignment, const fs::path& to) {
  copy_course(course, chapters_behind(assignment), to,
              assignment.empty ? Strings{"projects"} : Strings());
  // With no list of exercises, a chapter's files are compiled as one, which is quicker.
  for (const fs::path& folder : fs::directory_iterator(to / "chapters")) {
    fs::remove(folder / "exercises.yaml");
    fs::remove_all(folder / "lesson");  // its programs may well call or imitate a solution
    if (!assignment.empty) fs::remove_all(folder / "stage");
  }
  for (const char* teachers : {"author", "exam", "grading", "handout", "unpack"})
    fs::remove_all(to / "src/tutor" / teachers);
  const Course& source = assignment.course;
  for (const Chapter& chapter : assignment.chapters) {
    const fs::path folder = fs::path("chapters") / chapter.name;
    for (const char* part : {"practice", "tests"}) {
      if (!fs::exists(source.root / folder / part)) continue;
      fs::copy(source.root / folder / part, to / folder / part,
               fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
    for (const Exercise& exercise : load_exercises(source, chapter)) {
      for (const std::string& file : exercise.files) {
        const bool given =
            !assignment.empty && !assignment.starters.contains(exercise.path_of(file));
        write_file(to / exercise.path_of(file),
                   (given ? solution_text : starter_text)(source, exercise, file));
      }
    }
    fs::remove(to / folder / "quiz.cpp");  // its answers need the solutions
    fs::remove_all(to / folder / "stage/answer");
  }
  write_tasks(assignment, to, false);
}

// The other notes are for teachers and authors.
void keep_what_students_read(const fs::path& root) {
  const Strings notes = {"learning.md", "semantics.md", "from-numpy-and-pytorch.md",
                         "glossary.md", "files.md",     "gpt.md",
                         "lm.md",       "gpu.md",       "ranks.md"};
  for (const fs::path& file : files_under(root / "notes")) {
    if (!is_one_of(file.string(), notes)) fs::remove(root / "notes" / file);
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
void address_students(const Assignment& assignment, const fs::path& root) {
  for (const fs::path& folder : fs::directory_iterator(root / "chapters")) {
    std::string lesson = fs::exists(folder / "README.md") ? read_file(folder / "README.md") : "";
    const std::size_t start = lesson.find("<!-- exercises -->");
    if (start == std::string::npos) continue;
    Exercises own = assignment.exercises;
    std::erase_if(own,
                  [&](const Exercise& exercise) { return exercise.chapter != folder.filename(); });
    lesson.replace(
        start, lesson.find("<!-- end -->", start) - start,
        assignment.empty ? "This assignment has stages in their place.\n"
        : own.empty()
            ? "They come solved in this handout.\n"
            : table_of_points(own) +
                  "\nThese are your assignment. Run `./gradus check`, which names the file to "
                  "edit.\n"
                  "When you have finished, `./gradus submit` packs your work to hand in.\n");
    write_file(folder / "README.md", lesson);
  }
}

// A link to what only the copy of the course has now leads there; one to what is absent is undone.
void mend_links(const fs::path& root, const fs::path& copy) {
  for (const fs::path& file : files_under(copy)) {
    if (file.extension() != ".md" || !fs::exists(root / file)) continue;
    const fs::path folder = (root / file).parent_path();
    const auto mend = [&](const std::string& path) -> std::string {
      if (fs::exists(folder / path)) return path;
      const fs::path inner = (copy / file.parent_path() / path).lexically_normal();
      return fs::exists(inner) ? inner.lexically_relative(folder).string() : "";
    };
    write_file(copy / file, with_links_mended(read_file(copy / file), mend));
  }
}

}  // namespace

int handout_command(const Course& course, const Arguments& arguments) {
  const fs::path out = arguments.text("--out");
  require_vacant(out);
  const Assignment assignment = chosen_assignment(course, arguments, Hidden::left_out);

  // Nothing reaches `out` until it has passed the check.
  const TemporaryFolder draft;
  const Workspace workspace{
      draft.path(), assignment.chapters.front().name, assignment.name(), {}, assignment.empty};
  Course copy = course;
  copy.root = workspace.own("course");
  copy.chapters = chapters_behind(assignment);
  copy_with_starters(course, assignment, copy.root);
  keep_what_students_read(copy.root);
  address_students(assignment, copy.root);
  require_no_leak(assignment, copy.root);
  write_tasks(assignment, copy.root, assignment.hints);  // a last hint is nearly the answer
  lay_out(copy, workspace);
  mend_links(draft.path(), copy.root);
  lay_out(copy, workspace);
  fs::remove(draft.path() / "compile_commands.json");  // it names this machine's folders
  fs::create_directories(out);
  fs::copy(draft.path(), out, fs::copy_options::recursive);

  for (const Exercise& exercise : assignment.exercises) {
    fmt::print("  {:<24} {:>3} points{}\n", exercise.name, exercise.points,
               assignment.empty ? "" : fmt::format(" {:>3} minutes", exercise.minutes));
  }
  fmt::print(
      "The handout of {} is in {}. Give out the whole folder, with its hidden .gradus.\n"
      "Students start at its README.md, and hand in what ./gradus submit packs.\n",
      assignment.name(), out.string());
  return exit_done;
}

}  // namespace tutor
