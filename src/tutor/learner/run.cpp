// ./gradus run and ./gradus copy. What run says about the code goes to the error stream, so that
// the program's own output can be piped.
#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "build.hpp"
#include "copies.hpp"
#include "demos.hpp"
#include "learner/learner.hpp"
#include "learner/report.hpp"
#include "learner/whose_code.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

// The demo of a chapter, or on the empty-file track the program of its stage.
fs::path program_of(const Course& course, const Chapter& chapter) {
  const std::optional<Workspace> workspace = workspace_of(course);
  const bool empty = workspace && workspace->empty;
  const fs::path path =
      fs::path("chapters") / chapter.name / (empty ? "stage/train.cpp" : "demo.cpp");
  if (fs::exists(course.root / path)) return path;
  throw UsageError(empty ? "the stages with a program to run are 04, 07 and 20"
                         : chapter.name + " has no demo");
}

int run_built(const Built& built, const Arguments& arguments) {
  if (!built.ok()) {
    fmt::print(stderr, "\nIt does not build:\n\n{}", built.error);
    return exit_failed;
  }
  Command command{{built.program}};
  if (arguments.has("--debug")) {
    command.environment = {{"GRADUS_REUSE_BUFFERS", "0"}, {"ASAN_OPTIONS", "detect_leaks=0"}};
    fmt::print(stderr, "For a debugger, the program is {}\n",
               fs::proximate(built.program).string());
  }
  append(command.arguments, arguments.passed_on);
  const Outcome outcome = run(command);
  if (outcome.signal != 0 && outcome.signal != SIGPIPE) {
    fmt::print(stderr, "gradus: the program was stopped: {}\n", strsignal(outcome.signal));
    if (arguments.has("CH") && !arguments.has("--debug")) {
      fmt::print(stderr, "To see where, run it with --debug.\n");
    }
  }
  return exit_like(outcome.status);
}

// In the course's own folder there is no checker, and the library is the reference.
int run_file(const Course& course, Checker* checker, const fs::path& file, const Chapter& home,
             const Arguments& arguments) {
  const Ingredients ingredients = ingredients_of(course, file, home);
  const bool debug = arguments.has("--debug");
  const fs::path folder = course.build / "learner" / (debug ? "debug" : "optimised");
  Manifest manifest = manifest_for(course, ingredients);
  std::vector<fs::path> sources = {file, folder / "kernels.cpp"};
  Replacements files;
  if (checker != nullptr && checker->record().workspace().empty) {
    const fs::path mine = checker->record().workspace().root / "mine";
    manifest.flags.push_back("-I" + mine.string());
    for (const fs::path& source : stages::sources_in(mine)) sources.push_back(source);
  } else if (checker != nullptr) {
    print_edited_copies(checker->record(), ingredients.linked.back());
    files = checker->files_of(choose_code(*checker, ingredients));
  }
  const Workbench workbench(course, ingredients.linked.back(), debug ? Mode::debug : Mode::fast,
                            manifest);
  fs::create_directories(folder);
  Built built = [&] {
    const BuildLock lock(folder);
    write_file(sources[1], kernels_source(ingredients));
    return workbench.build_program(sources, files, folder);
  }();
  if (checker != nullptr) built.error = checker->shortened(built.error);
  if (built.ok()) fmt::print(stderr, "\n");
  return run_built(built, arguments);
}

// The learner's copy, which they may have edited.
int run_demo(const Course& course, Checker* checker, const Chapter& chapter,
             const Arguments& arguments) {
  const fs::path path = program_of(course, chapter);
  const fs::path root = checker == nullptr ? course.root : checker->record().workspace().root;
  const bool empty = checker != nullptr && checker->record().workspace().empty;
  if (empty) stages::require_passed(checker->record(), chapter);
  return run_file(course, checker, (fs::exists(root / path) ? root : course.root) / path,
                  empty ? course.chapters.front() : chapter, arguments);
}

int copy_project(const Course& course, const Arguments& arguments) {
  const std::optional<Workspace> workspace = workspace_of(course);
  if (!workspace || !workspace->empty) {
    throw UsageError(
        "a project needs a workspace of the empty-file track: ./gradus start DIR --empty");
  }
  Strings known;
  for (const fs::path& file : files_under(course.root / "projects")) {
    if (file.filename() == "README.md") known.push_back("projects" / file.parent_path());
  }
  fs::path project = arguments.text("CH");
  if (!project.has_filename()) project = project.parent_path();
  if (!is_one_of(project.string(), known)) {
    throw UsageError("there is no " + project.string() + ". There are: " + join(known, ", "));
  }
  const fs::path folder =
      arguments.has("FILE") ? fs::path(arguments.text("FILE")) : project.filename();
  require_vacant(folder);
  if (is_within(folder, workspace->root / "mine")) {
    throw UsageError("a project cannot be inside mine/, all of which is compiled with the tests");
  }
  fs::create_directories(folder);
  fs::copy(course.root / project, folder, fs::copy_options::recursive);
  fmt::print("The project is yours to change. Begin with {}\n", (folder / "README.md").string());
  return exit_done;
}

}  // namespace

int run_command(const Course& course, const Arguments& arguments) {
  std::optional<Record> record;
  std::optional<Checker> own;
  fs::path file = arguments.text("CH");
  if (workspace_of(course) || file == "scratch") own.emplace(record.emplace(course));
  Checker* checker = own ? &*own : nullptr;
  if (record && (file == "scratch" || (file == "scratch.cpp" && !fs::exists(file)))) {
    file = record->workspace().root / "scratch.cpp";
    if (!fs::exists(file))
      throw UsageError("scratch.cpp is missing. For a new one: ./gradus reset scratch.cpp");
  }
  if (file.extension() == ".cpp") {
    if (!fs::is_regular_file(file)) throw UsageError("there is no file " + file.string());
    return run_file(course, checker, file, course.chapters.front(), arguments);
  }
  const Chapters chapters = chosen_chapters(course, arguments);
  if (!own && !arguments.has("--debug")) return run_demos(course, chapters, arguments.passed_on);
  for (const Chapter& chapter : chapters) {
    const int status = run_demo(course, checker, chapter, arguments);
    if (status != exit_done) return status;
  }
  return exit_done;
}

int lm_command(const Course& course, const Arguments& arguments) {
  if (!course.has_program("demo-20-gpt"))
    throw UsageError("lm needs chapter 20, which is not here");
  if (!workspace_of(course)) {
    build(course, {"lm"});
    return run_built({course.build / "bin/lm", "", ""}, arguments);
  }
  Record record(course);
  Checker checker(record);
  return run_file(course, record.workspace().empty ? nullptr : &checker,
                  course.root / "src/lm/main.cpp", find_chapter(course, "20"), arguments);
}

int copy_command(const Course& course, const Arguments& arguments) {
  if (arguments.text("CH").starts_with("projects/")) return copy_project(course, arguments);
  const Chapter& chapter = find_chapter(course, arguments.text("CH"));
  const fs::path file =
      arguments.has("FILE") ? arguments.text("FILE") : "my-" + chapter.topic() + ".cpp";
  if (file.extension() != ".cpp") throw UsageError("the copy's name must end in .cpp");
  if (fs::exists(fs::symlink_status(file))) {
    throw UsageError(file.string() + " exists, and will not be overwritten. Name another file.");
  }
  write_file(fs::absolute(file), read_file(course.root / program_of(course, chapter)));
  fmt::print("{0} is yours to change. Run it with: ./gradus run {0}\n", file.string());
  return exit_done;
}

}  // namespace tutor::learner
