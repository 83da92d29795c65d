// ./gradus submit: a zip of the student's own files, under their paths in the workspace, and what
// marking will make of them.
#include <fmt/format.h>

#include "copies.hpp"
#include "learner/learner.hpp"
#include "marking/marker.hpp"
#include "marking/suspicion.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

Files files_to_hand_in(const Record& record, const Assignment& assignment) {
  const fs::path& root = record.workspace().root;
  Files files;
  for (const fs::path& file :
       assignment.empty ? files_under(root / "mine") : std::vector<fs::path>()) {
    if (!contains("/" + file.string(), "/."))
      files["mine" / file] = read_file(root / "mine" / file);
  }
  for (const Exercise& exercise : assignment.exercises) {
    files.merge(record.work_of(exercise));
    for (const std::string& path : exercise.paths()) {
      if (files.contains(path)) continue;
      throw UsageError(fmt::format("{0} is missing. Put it back, or run ./gradus reset {0}", path));
    }
  }
  if (files.empty()) throw UsageError("there is nothing in mine/ to hand in");
  if (const std::string outside = outside_include(files); !outside.empty()) {
    throw UsageError(trimmed(outside));
  }
  return files;
}

void print_score(const Assignment& assignment, const Files& files) {
  double total = 0;
  int unfinished = 0;
  bool fails = false;
  fmt::print("\nOn the tests that you have:\n");
  for (const Mark& mark : Marker(assignment, 0).mark({files})) {
    total += mark.score;
    unfinished += mark.failed.empty() ? 0 : 1;
    std::string why;
    if (!mark.failed.empty()) why = (mark.was_tested ? ": fails " : ": ") + mark.failed.front();
    fails = fails || (mark.was_tested && !mark.failed.empty());
    fmt::print("  {:<20} {:>5g} of {}{}\n", mark.exercise, mark.score, mark.points, why);
  }
  fmt::print("{}\nMarking draws other random cases, and your teacher may add tests.\n",
             bold(fmt::format("  {:<20} {:>5g} of {}", "total", total, assignment.points())));
  if (fails && unfinished > 1 && !assignment.has_solutions && !assignment.empty) {
    fmt::print(
        "An exercise that only waits for another will be tried on the reference's version.\n");
  }
  const std::string held = reason_to_hold(assignment, files);
  if (held.empty()) return;
  fmt::print("\n{}\nIt has no use for that. Take it out, and run ./gradus submit again.\n",
             bold("The mark will be held for your teacher, because " + held + "."));
}

}  // namespace

int submit_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  const Workspace& workspace = record.workspace();
  const std::string name = arguments.has("CH") ? arguments.text("CH") : workspace.handout;
  if (name.empty()) throw UsageError("name the chapter to hand in: ./gradus submit CH");
  const Assignment assignment = load_assignment(course, name, workspace.empty);
  if (record.is_handout() && assignment.name() != workspace.handout) {
    throw UsageError("this assignment is " + workspace.handout + ". Run ./gradus submit");
  }

  const Files files = files_to_hand_in(record, assignment);
  const TemporaryFolder packed;
  for (const auto& [path, text] : files) write_file(packed.path() / path, text);
  const fs::path archive = arguments.has("--out")
                               ? fs::path(arguments.text("--out"))
                               : fs::proximate(workspace.root / (assignment.name() + ".zip"));
  zip_folder(course, packed.path(), archive, "submit");
  for (const auto& [path, text] : files) fmt::print("  {}\n", path);
  fmt::print("Hand in {}. After any further change, run ./gradus submit again.\n",
             archive.string());
  print_score(assignment, files);
  return exit_done;
}

}  // namespace tutor::learner
