// ./gradus start and ./gradus update.
#include <fmt/format.h>
#include <unistd.h>

#include "build.hpp"
#include "copies.hpp"
#include "learner/checker.hpp"
#include "learner/given.hpp"
#include "learner/learner.hpp"
#include "process.hpp"
#include "stages/judge.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

const Strings more_parts = {"src/book", "README.md", "projects"};
constexpr const char* no_update =
    "an assignment cannot be updated. Ask your teacher for a new one.";

// .gradus/updating exists from just before the new course takes the old one's place, until the rest
// of the workspace has caught up with it.
void finish_update(const Course& course, const Workspace& workspace) {
  lay_out(course, workspace);
  fs::remove_all(workspace.own("previous"));
  fs::remove(workspace.own("updating"));
}

// Gives the files that have not changed their old times, so that they are not compiled again.
// Returns whether any has changed.
bool carry_times(const fs::path& from, const fs::path& to) {
  bool changed = false;
  for (const fs::path& file : fs::recursive_directory_iterator(to)) {
    if (!fs::is_regular_file(file)) continue;
    const fs::path old = from / file.lexically_relative(to);
    if (fs::is_regular_file(old) && read_file(old) == read_file(file)) {
      fs::last_write_time(file, fs::last_write_time(old));
    } else {
      changed = true;
    }
  }
  return changed;
}

// Puts the course that `fill` makes in place of the workspace's, and keeps what has been built.
// Returns whether it differs.
bool replace_course(const Workspace& workspace, const std::function<void(const fs::path&)>& fill) {
  const fs::path current = workspace.own("course");
  const fs::path next = workspace.own("next");
  const fs::path previous = workspace.own("previous");
  if (!fs::exists(current) && fs::exists(next)) fs::rename(next, current);
  fs::create_directories(current / "build");
  const BuildLock lock(current / "build");

  fs::remove_all(next);
  fs::remove_all(previous);
  fill(next);
  const bool changed = carry_times(current, next);
  write_file(workspace.own("updating"), "");
  write_workspace(workspace);
  fs::rename(current, previous);
  fs::rename(next, current);
  fs::rename(previous / "build", current / "build");
  return changed;
}

// This runs in the newer course, so that it is the newer tutor that reads the newer files.
void bring_up_to_date(const Course& course, Workspace workspace) {
  if (!workspace.handout.empty()) throw UsageError(no_update);
  given_in(course, workspace);  // if the newer course is faulty, this throws before anything moves
  workspace.origin = origin_of(course);
  const bool changed = replace_course(workspace, [&](const fs::path& next) {
    copy_course(course, course.chapters, next, more_parts);
  });
  finish_update(course, workspace);
  fmt::print("{}\n", changed
                         ? "Updated, with your work kept. To see where you stand: ./gradus check"
                         : "There is nothing new in " + workspace.origin.string() +
                               ". If that is a git clone, pull there first.");
}

// On the empty-file track, one folder and one library serve the whole term.
int take_next_handout(const Workspace& workspace, const fs::path& folder) {
  if (!workspace.empty) throw UsageError(no_update);
  if (folder.empty()) throw UsageError("name the next assignment: ./gradus update --from FOLDER");
  Workspace newer = read_workspace(folder);
  if (!newer.empty || newer.handout.empty() || fs::equivalent(folder, workspace.root)) {
    throw UsageError(folder.string() + " is not another assignment of the empty-file track");
  }
  const fs::path course = newer.own("course");
  newer.root = workspace.root;
  replace_course(newer, [&](const fs::path& next) {
    fs::create_directory(next);
    for (const fs::path& part : fs::directory_iterator(course)) {
      if (part.filename() != "build")
        fs::copy(part, next / part.filename(), fs::copy_options::recursive);
    }
  });
  fmt::print("This is now the assignment {}, and mine/ is as you left it.\n\n", newer.handout);
  return exit_like(run({{"sh", workspace.root / "gradus"}}).status);  // which lays it out
}

}  // namespace

Workspace open_workspace(const Course& course) {
  const std::optional<Workspace> workspace = workspace_of(course);
  if (!workspace) {
    throw UsageError(
        "this is the course itself, and that command works in a workspace. To make one:\n"
        "  ./gradus start ../my-gradus\nThen go there, and use the ./gradus that it has.");
  }
  if (fs::exists(workspace->own("updating")) || !fs::exists(workspace->own("given.txt"))) {
    const BuildLock lock(course);
    finish_update(course, *workspace);
  }
  tell_editors(course, *workspace);
  return *workspace;
}

void prepare_meanwhile(const Course& course, const Workspace& workspace) {
  if (isatty(STDOUT_FILENO) == 0) return;
  const fs::path root = workspace.own("course");
  const auto prepare = [&] {
    capture({{course.cmake, "-DROOT=" + root.string(), "-DJOBS=" + parallel_jobs(), "-P",
              root / "src/cmake/bootstrap.cmake"}});
    const Course own = load_course(root / "build");
    if (workspace.empty) return (void)stages::Judge(own);
    const Record record(own);
    Checker(record).prepare(record.current_chapter().name);
  };
  detach([&] { build_ahead(root / "build", prepare); });
}

int start_command(const Course& course, const Arguments& arguments) {
  if (workspace_of(course)) {
    throw UsageError("this is a workspace already. Start another from the course's own folder.");
  }
  if (course.chapters.empty()) throw UsageError("the course has no chapters");
  const fs::path folder = arguments.text("DIR");
  require_vacant(folder);
  const fs::path root = fs::weakly_canonical(fs::absolute(folder));
  const fs::path within = *root.lexically_relative(course.root).begin();
  if (is_one_of(within.string(), {"build", "chapters", "notes", "src"})) {
    throw UsageError("a workspace cannot be inside the course's " + within.string() + "/ folder");
  }
  const Chapter& first = arguments.has("--from") ? find_chapter(course, arguments.text("--from"))
                                                 : course.chapters.front();
  const Workspace workspace{root, first.name, "", origin_of(course), arguments.has("--empty")};
  if (workspace.empty) stages::require_stage(course, first);
  copy_course(course, course.chapters, workspace.own("course"), more_parts);
  lay_out(course, workspace);
  if (workspace.empty) stages::begin_at(course, workspace);
  fmt::print(
      "Your workspace is ready. Go to {}, and there:\n\n"
      "  read  chapters/{}/{}README.md\n"
      "  run   ./gradus watch\n\n"
      "That names the file to edit, and tests it on each save. Its first run takes a while to "
      "build.\n",
      folder.string(), first.name, workspace.empty ? "stage/" : "");
  prepare_meanwhile(course, workspace);
  return exit_done;
}

int update_command(const Course& course, const Arguments& arguments) {
  if (arguments.has("--workspace")) {
    if (workspace_of(course) || arguments.has("--from")) {
      throw UsageError("--workspace goes with the newer course's own ./gradus, and without --from");
    }
    const fs::path root = fs::weakly_canonical(fs::current_path() / arguments.text("--workspace"));
    bring_up_to_date(course, read_workspace(root));
    return exit_done;
  }
  const Workspace workspace = open_workspace(course);
  if (!workspace.handout.empty()) return take_next_handout(workspace, arguments.text("--from"));
  const fs::path origin =
      arguments.has("--from") ? fs::path(arguments.text("--from")) : workspace.origin;
  if (origin.empty() || !fs::is_regular_file(origin / "gradus") ||
      !fs::is_directory(origin / "src/tutor")) {
    throw UsageError("there is no course in '" + origin.string() +
                     "'. Say where the newer one is: ./gradus update --from PATH");
  }
  const int status =
      run({{"sh", fs::absolute(origin) / "gradus", "update", "--workspace", workspace.root}})
          .status;
  return exit_like(status);
}

}  // namespace tutor::learner
