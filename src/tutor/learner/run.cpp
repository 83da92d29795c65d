// ./gradus run and ./gradus copy. What run says about the code goes to the error stream, so that
// the program's own output can be piped.
#include <fmt/format.h>

#include <csignal>
#include <cstring>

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
  fmt::print(stderr, "\n");
  append(command.arguments, arguments.passed_on);
  const Outcome outcome = run(command);
  if (outcome.signal != 0 && outcome.signal != SIGPIPE) {
    fmt::print(stderr, "gradus: the program was stopped: {}\n", strsignal(outcome.signal));
    if (!arguments.has("--debug")) fmt::print(stderr, "To see where, run it with --debug.\n");
  }
  return exit_like(outcome.status);
}

// In the course's own folder there is no checker, and the library is the reference.
int run_file(const Course& course, Checker* checker, const fs::path& file,
             const Arguments& arguments) {
  const Ingredients ingredients = ingredients_of(course, read_file(file));
  const bool debug = arguments.has("--debug");
  const fs::path folder = course.build / "learner" / (debug ? "debug" : "optimised");
  Recipe recipe = recipe_for(course, ingredients);
  std::vector<fs::path> sources = {file, folder / "kernels.cpp"};
  Replacements files;
  if (checker != nullptr && checker->record().workspace().empty) {
    const fs::path mine = checker->record().workspace().root / "mine";
    recipe.flags.push_back("-I" + mine.string());
    for (const fs::path& source : stages::sources_in(mine)) sources.push_back(source);
  } else if (checker != nullptr) {
    print_edited_copies(checker->record(), ingredients.linked.back());
    files = checker->files_of(choose_code(*checker, ingredients));
  }
  const Workbench workbench(course, ingredients.linked.back(), debug ? Mode::debug : Mode::fast,
                            recipe);
  fs::create_directories(folder);
  Built built = [&] {
    const BuildLock lock(folder);
    write_file(sources[1], kernels_source(ingredients));
    return workbench.build_program(sources, files, folder);
  }();
  if (checker != nullptr) built.error = checker->shortened(built.error);
  return run_built(built, arguments);
}

// A demo that the learner has not edited need not be compiled again.
int run_demo(Checker& checker, const Chapter& chapter, const Arguments& arguments) {
  const Course& course = checker.record().course();
  const Workspace& workspace = checker.record().workspace();
  const fs::path path = program_of(course, chapter);
  const fs::path source = (fs::exists(workspace.root / path) ? workspace.root : course.root) / path;
  if (workspace.empty) stages::require_passed(checker.record(), chapter);
  if (workspace.empty || arguments.has("--debug") ||
      fingerprint_of(source) != fingerprint_of(course.root / path)) {
    return run_file(course, &checker, source, arguments);
  }
  Ingredients ingredients{course.chapters, {}, {}};
  std::erase_if(ingredients.linked,
                [&](const Chapter& other) { return !demo_links(course, chapter, other.name); });
  print_edited_copies(checker.record(), chapter);
  const Replacements files = checker.files_of(choose_code(checker, ingredients));
  const Workbench workbench(course, chapter, Mode::fast);
  Built built = [&] {
    const BuildLock lock(checker.optimised_folder());
    return workbench.build_demo(files, checker.optimised_folder());
  }();
  built.error = checker.shortened(built.error);
  return run_built(built, arguments);
}

}  // namespace

int run_command(const Course& course, const Arguments& arguments) {
  std::optional<Record> record;
  std::optional<Checker> checker;
  const bool is_scratch = is_one_of(arguments.text("CH"), {"scratch", "scratch.cpp"});
  fs::path file = arguments.text("CH");
  if (workspace_of(course) || file == "scratch") checker.emplace(record.emplace(course));
  if (record && is_scratch && !fs::is_regular_file(file))
    file = record->workspace().root / "scratch.cpp";
  if (file.extension() == ".cpp") {
    if (fs::is_regular_file(file))
      return run_file(course, checker ? &*checker : nullptr, file, arguments);
    throw UsageError(record && is_scratch
                         ? "scratch.cpp is missing. For a new one: ./gradus reset scratch.cpp"
                         : "there is no file " + file.string());
  }
  const Chapters chapters = chosen_chapters(course, arguments);
  if (!checker && !arguments.has("--debug"))
    return run_demos(course, chapters, arguments.passed_on);
  for (const Chapter& chapter : chapters) {
    const int status =
        checker ? run_demo(*checker, chapter, arguments)
                : run_file(course, nullptr, course.root / program_of(course, chapter), arguments);
    if (status != exit_done) return status;
  }
  return exit_done;
}

int copy_command(const Course& course, const Arguments& arguments) {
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
