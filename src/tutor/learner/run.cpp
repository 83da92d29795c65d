// ./gradus run, on the learner's code. What it says about that goes to the error stream, so that
// the program's own output can be piped.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <set>

#include "learner/learner.hpp"
#include "learner/report.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

// The chapter that a scratch file is linked with: one that builds on every header that it includes.
const Chapter& chapter_for(const Record& record, const std::string& source) {
  const Course& course = record.course();
  Strings owners;
  for (const std::string& line : lines_of(source)) {
    const std::size_t at = line.find("gradus/");
    if (!trimmed(line).starts_with("#") || at == std::string::npos) continue;
    const std::string header = line.substr(at, line.find_first_of(">\"", at) - at);
    for (const Chapter& chapter : course.chapters) {
      if (fs::is_regular_file(course.root / "chapters" / chapter.name / header))
        owners.push_back(chapter.name);
    }
  }
  const auto has_all = [&](const Chapter& chapter) {
    return std::all_of(owners.begin(), owners.end(),
                       [&](const std::string& owner) { return builds_on(course, chapter, owner); });
  };
  const auto first = std::find_if(course.chapters.begin(), course.chapters.end(), has_all);
  if (first != course.chapters.end()) return *first;
  throw UsageError("scratch.cpp includes headers of " + join(owners, ", ") +
                   ", and no chapter builds on all of those. Leave one branch of the tree out.");
}

constexpr const char* name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// The name in `name.fill(` or `name[i].fill(`. A slot that is reached through a call has none.
std::string slot_filled_in(const std::string& line) {
  std::size_t end = line.find(".fill(");
  if (end != std::string::npos && line.substr(0, end).ends_with(']')) end = line.rfind('[', end);
  if (end == std::string::npos) return "";
  const std::string before = line.substr(0, end);
  return before.substr(before.find_last_not_of(name_letters) + 1);
}

// The name in `slots::name`.
std::string slot_named_in(const std::string& line) {
  constexpr std::string_view prefix = "slots::";
  if (!contains(line, prefix)) return "";
  const std::string after = line.substr(line.find(prefix) + prefix.size());
  return after.substr(0, after.find_first_not_of(name_letters));
}

// The slots whose plain code a chapter replaces: those that it fills where it offers its kernels,
// and those in its table of vector loops. What it offers even as "reference" only wraps that code.
Strings slots_replaced(const Course& course, const Chapter& chapter) {
  const fs::path folder = course.root / "chapters" / chapter.name;
  std::set<std::string> slots;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder / "gradus", absent)) {
    const std::string text = file.extension() == ".cpp" ? read_file(file) : "";
    if (!contains(text, "offer_kernels(") || contains(text, "offer_kernels(\"reference\""))
      continue;
    for (const std::string& line : lines_of(text)) slots.insert(slot_filled_in(line));
  }
  if (const fs::path table = folder / "simd/table.cpp"; fs::exists(table)) {
    for (const std::string& line : lines_of(read_file(table))) slots.insert(slot_named_in(line));
  }
  slots.erase("");
  return {slots.begin(), slots.end()};
}

// The solved exercises among the linked chapters', after saying what is whose.
Exercises choose_code(Checker& checker, const Chapters& linked) {
  const Record& record = checker.record();
  Exercises solved;
  Strings theirs;
  Strings others;
  for (const Chapter& chapter : linked) {
    for (const Exercise& exercise : record.exercises_of(chapter.name)) {
      if (exercise.files.front().starts_with("practice/")) continue;  // no demo links those
      const bool done = checker.check(exercise).state == State::done;
      (done ? theirs : others).push_back(exercise.name);
      if (done) solved.push_back(exercise);
    }
  }
  if (!theirs.empty()) fmt::print(stderr, "Your code: {}\n", join(theirs, ", "));
  if (!others.empty()) {
    fmt::print(
        stderr, "Not solved yet, so {}: {}\n",
        record.is_handout() ? "it will stop if it needs one of" : "the reference stands in for",
        join(others, ", "));
  }
  const char* kernels = std::getenv("GRADUS_KERNELS");
  if (solved.empty() || (kernels != nullptr && std::string(kernels) == "reference")) return solved;
  std::string notice;
  for (const Chapter& chapter : linked) {
    const Strings slots = slots_replaced(record.course(), chapter);
    if (slots.empty()) continue;
    notice += fmt::format(
        "The faster kernels of {} take over from the plain code, yours included, for: {}\n",
        chapter.name, join(slots, ", "));
  }
  if (!notice.empty()) {
    fmt::print(stderr, "{}To run without them, put GRADUS_KERNELS=reference before the command.\n",
               notice);
  }
  return solved;
}

// Runs the chapter's demo, or `scratch` if that is not empty.
int run_program(Checker& checker, const Chapter& chapter, const fs::path& scratch,
                const Strings& arguments) {
  const Course& course = checker.record().course();
  const auto links = scratch.empty() ? demo_links : builds_on;
  Chapters linked = course.chapters;
  std::erase_if(linked, [&](const Chapter& other) { return !links(course, chapter, other.name); });
  print_edited_copies(checker.record(), chapter);
  const Replacements files = checker.files_of(choose_code(checker, linked));

  const Workbench workbench(course, chapter, Mode::fast);
  const fs::path folder = checker.optimised_folder();
  const Built built = [&] {
    const BuildLock lock(folder);
    return scratch.empty() ? workbench.build_demo(files, folder)
                           : workbench.build_program(scratch, files, folder);
  }();
  if (!built.ok()) {
    fmt::print(stderr, "\nIt does not build:\n\n{}", checker.shortened(built.error));
    return exit_failed;
  }
  fmt::print(stderr, "\n");
  Command command{{built.program}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run(command);
  if (outcome.signal != 0 && outcome.signal != SIGPIPE) {
    fmt::print(stderr, "gradus: the program was stopped: {}\n", strsignal(outcome.signal));
  }
  return exit_like(outcome.status);
}

}  // namespace

int run_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  Checker checker(record);
  if (is_one_of(arguments.text("CH"), {"scratch", "scratch.cpp"})) {
    const fs::path scratch = record.workspace().root / "scratch.cpp";
    if (!fs::is_regular_file(scratch)) {
      throw UsageError("scratch.cpp is missing. For a new one: ./gradus reset scratch.cpp");
    }
    return run_program(checker, chapter_for(record, read_file(scratch)), scratch,
                       arguments.passed_on);
  }
  for (const Chapter& chapter : chosen_chapters(course, arguments)) {
    if (!course.has_program(chapter.demo())) throw UsageError(chapter.name + " has no demo");
    const int status = run_program(checker, chapter, {}, arguments.passed_on);
    if (status != exit_done) return status;
  }
  return exit_done;
}

}  // namespace tutor::learner
