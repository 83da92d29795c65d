// ./gradus hint, solution and reset.
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "exercises/starter.hpp"
#include "learner/diff.hpp"
#include "learner/given.hpp"
#include "learner/learner.hpp"
#include "learner/record.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

Exercise chosen_exercise(const Record& record, const Arguments& arguments) {
  const Exercise* last = arguments.has("NAME") ? nullptr : record.last_exercise();
  if (last != nullptr && record.finding(*last).state != State::done) return *last;
  const Exercises among = arguments.has("NAME")
                              ? record.named(arguments.text("NAME"))
                              : record.exercises_of(record.current_chapter().name);
  if (arguments.has("NAME") && among.size() == 1) return among.front();
  if (const Exercise* focus = record.focus(among)) return *focus;
  const Finding together = record.recall(among.front().chapter, "");
  if (!together.culprit.empty()) return record.named(together.culprit).front();
  throw UsageError("those exercises are all done. Name the one that you mean, such as " +
                   among.back().name + ".");
}

// Indented, with long lines broken at a space.
std::string wrapped(const std::string& text) {
  constexpr std::size_t width = 98;
  std::string page;
  for (std::string line : lines_of(text)) {
    for (std::size_t end = 0;
         line.size() > width && (end = line.rfind(' ', width)) < line.size();) {
      page += "  " + line.substr(0, end) + "\n";
      line.erase(0, end + 1);
    }
    page += "  " + line + "\n";
  }
  return page;
}

std::size_t terminal_width() {
  winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) return size.ws_col;
  const char* columns = std::getenv("COLUMNS");
  return columns == nullptr ? 0 : std::max(0, std::atoi(columns));
}

// In two columns if the window is wide enough for the lines that differ, and else in turn.
void print_beside(const Strings& theirs, const Strings& reference) {
  constexpr std::size_t context = 3;
  const std::vector<Hunk> hunks = compare(theirs, reference);
  const std::size_t column = (std::max<std::size_t>(terminal_width(), 3) - 3) / 2;
  const auto fits = [&](const std::string& line) { return line.size() <= column; };
  const bool wide = column > 0 && std::all_of(hunks.begin(), hunks.end(), [&](const Hunk& hunk) {
                      return hunk.same || (std::all_of(hunk.left.begin(), hunk.left.end(), fits) &&
                                           std::all_of(hunk.right.begin(), hunk.right.end(), fits));
                    });
  const auto at = [](const Strings& lines, std::size_t i) {
    return i < lines.size() ? lines[i] : "";
  };

  if (wide) fmt::print("{:<{}} │ reference\n", "yours", column);
  for (const Hunk& hunk : hunks) {
    const std::size_t count = std::max(hunk.left.size(), hunk.right.size());
    if (hunk.same) {
      for (std::size_t i = 0; i < count; ++i) {
        const bool near = i < context || i + context >= count;
        if (near || i == context) {
          fmt::print("{}\n", dim((wide ? "" : "          │ ") + (near ? hunk.left[i] : "...")));
        }
      }
    } else if (wide) {
      for (std::size_t i = 0; i < count; ++i) {
        fmt::print("{:<{}} │ {}\n", at(hunk.left, i), column, bold(at(hunk.right, i)));
      }
    } else {
      for (const std::string& line : hunk.left) fmt::print("    yours │ {}\n", line);
      for (const std::string& line : hunk.right) fmt::print("reference │ {}\n", bold(line));
    }
  }
}

// Without the lines that the starter has above the reference's first, if they are still there.
Strings code_lines(const std::string& text, const Strings& reference) {
  Strings lines = lines_of(replaced(text, "\r", ""));
  const auto first = std::find(lines.begin(), lines.end(), reference.front());
  if (first != lines.end()) lines.erase(lines.begin(), first);
  return lines;
}

void restore(const Workspace& workspace, const std::string& path, const std::string& text) {
  const std::string now = fingerprint_of(workspace.root / path);
  if (now == fingerprint(text)) {
    fmt::print("{} is already as it was given.\n", path);
    return;
  }
  const std::string copy = now.empty() ? "" : " What you had is in " + keep_copy(workspace, path);
  write_file(workspace.root / path, text);
  fmt::print("Reset {}.{}\n", path, copy);
}

}  // namespace

void give_hint(const Workspace& workspace, const std::string& name, const Strings& hints) {
  if (hints.empty())
    throw UsageError("the assignment has no hints for " + name +
                     ". The lesson teaches what you need.");
  const fs::path counter = workspace.own("progress") / (name + ".hints");
  const std::size_t seen =
      fs::exists(counter) ? std::max(0, std::atoi(read_file(counter).c_str())) : 0;
  const std::size_t shown = std::min(seen + 1, hints.size());
  write_file(counter, fmt::format("{}\n", shown));

  for (std::size_t i = 0; i < shown; ++i) {
    const std::string title = fmt::format("Hint {} of {} for {}", i + 1, hints.size(), name);
    fmt::print("{}\n{}\n", bold(title), wrapped(hints[i]));
  }
  if (shown < hints.size()) {
    fmt::print("For another: ./gradus hint {}\n", name);
  } else if (workspace.handout.empty()) {
    fmt::print("There are no more hints. To see the answer: ./gradus solution {}\n", name);
  }
}

int hint_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  const Exercise exercise = chosen_exercise(record, arguments);
  give_hint(record.workspace(), exercise.name, exercise.hints);
  return exit_done;
}

int solution_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  if (record.is_handout()) throw UsageError("an assignment comes without its solutions.");
  if (arguments.has("--take")) throw UsageError("--take is for a workspace made with --empty");
  const Exercise exercise = chosen_exercise(record, arguments);
  for (const std::string& file : exercise.files) {
    const fs::path theirs = record.workspace().root / exercise.path_of(file);
    const Strings reference = lines_of(solution_text(course, exercise, file));
    const Strings lines = code_lines(fs::exists(theirs) ? read_file(theirs) : "", reference);
    fmt::print("{}\n\n", bold(exercise.path_of(file)));
    if (lines == reference) {
      fmt::print("Yours is the same as the reference.\n");
    } else {
      print_beside(lines, reference);
    }
    fmt::print("\nYour file is untouched. The reference is .gradus/course/{}\n",
               exercise.path_of(file));
  }
  return exit_done;
}

bool reset_file(const Record& record, const std::string& name) {
  const Workspace& workspace = record.workspace();
  const GivenFiles given = given_in(record.course(), workspace);
  // Our own messages give paths from the workspace's root, wherever the learner stands.
  for (const fs::path& base : {fs::current_path(), workspace.root}) {
    const std::string path = fs::weakly_canonical(base / name).lexically_relative(workspace.root);
    if (!given.contains(path) || path == "gradus") continue;
    restore(workspace, path, given.at(path).text);
    return true;
  }
  return false;
}

int reset_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  const Workspace& workspace = record.workspace();
  const std::string name = arguments.text("NAME");
  if (reset_file(record, name)) return exit_done;
  const GivenFiles given = given_in(course, workspace);
  const Exercises chosen =
      arguments.has("NAME") ? record.named(name) : Exercises{chosen_exercise(record, arguments)};
  record.note_checked(chosen.front().name);
  for (const Exercise& exercise : chosen) {
    for (const std::string& path : exercise.paths()) restore(workspace, path, given.at(path).text);
  }
  return exit_done;
}

}  // namespace tutor::learner
