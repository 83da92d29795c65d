#include "learner/whose_code.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <set>

namespace tutor::learner {
namespace {

constexpr const char* name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// The name in `slots::name.fill(`, or in `slots::name.loop(dtype).fill(`.
std::string slot_filled_in(const std::string& line) {
  if (!contains(line, ".fill(")) return "";
  const std::string before = line.substr(0, line.find('.'));
  return contains(line, "->") ? "" : before.substr(before.find_last_not_of(name_letters) + 1);
}

// The name in `builtin::name`.
std::string kernel_named_in(const std::string& line) {
  constexpr std::string_view prefix = "builtin::";
  if (!contains(line, prefix)) return "";
  const std::string after = line.substr(line.find(prefix) + prefix.size());
  return after.substr(0, after.find_first_not_of(name_letters));
}

// The slots whose plain code a chapter replaces: those that it fills where it offers its kernels,
// and those in its table of vector loops.
Strings slots_replaced(const Course& course, const Chapter& chapter) {
  const fs::path folder = course.root / "chapters" / chapter.name;
  std::set<std::string> slots;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder / "gradus", absent)) {
    const std::string text = file.extension() == ".cpp" ? read_file(file) : "";
    if (!contains(text, "offer_kernels(")) continue;
    for (const std::string& line : lines_of(text)) slots.insert(slot_filled_in(line));
  }
  if (const fs::path table = folder / "gradus/simd/table.cpp"; fs::exists(table)) {
    for (const std::string& line : lines_of(read_file(table))) slots.insert(kernel_named_in(line));
  }
  slots.erase("");
  return {slots.begin(), slots.end()};
}

}  // namespace

Exercises choose_code(Checker& checker, const Ingredients& ingredients) {
  const Record& record = checker.record();
  Exercises solved;
  Strings theirs;
  Strings others;
  for (const Chapter& chapter : ingredients.linked) {
    for (const Exercise& exercise : record.exercises_of(chapter.name)) {
      const bool is_practice = exercise.files.front().starts_with("practice/");
      if (is_practice && !is_one_of(chapter.name, ingredients.with_practice)) continue;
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
  for (const Chapter& chapter : ingredients.linked) {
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

}  // namespace tutor::learner
