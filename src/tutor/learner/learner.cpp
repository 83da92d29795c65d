#include "learner/learner.hpp"

#include "learner/workspace.hpp"
#include "stages/stages.hpp"

namespace tutor {
namespace {

template <auto guided, auto from_empty>
int by_track(const Course& course, const Arguments& arguments) {
  const std::optional<Workspace> workspace = workspace_of(course);
  return (workspace && workspace->empty ? from_empty : guided)(course, arguments);
}

}  // namespace

Subcommands learner_commands() {
  using namespace learner;
  const Parameter name = {"NAME",
                          "An exercise or a step; if left out, the one that you are working on"};
  return {
      {"start",
       "Make a workspace in which to write the library yourself",
       {{"DIR", "A new or empty folder", true},
        {"--from CH", "Begin at this chapter; the earlier ones come solved"},
        {"--empty", "Start from an empty file, and design all of a small library yourself"}},
       start_command},
      {"check",
       "Test your exercises, and explain the first failure",
       {{"NAME", "A chapter, a range or an exercise; if left out, the first unfinished chapter"},
        {"--debug", "Show how to run the failing test in a debugger"},
        {"--junit FILE", "Also write the results as JUnit XML"}},
       by_track<check_command, stages::check_command>},
      {"watch", "Check on each save", {}, by_track<watch_command, stages::watch_command>},
      {"hint", "Give one more hint", {name}, by_track<hint_command, stages::hint_command>},
      {"solution",
       "Show the reference beside your code",
       {name,
        {"--take", "From an empty file: take ours up to this stage, and keep yours in kept/"}},
       by_track<solution_command, stages::solution_command>},
      {"reset",
       "Start again, and keep a copy of what you had",
       {{"NAME", "An exercise, a chapter or a file; if left out, the one that you are working on"}},
       by_track<reset_command, stages::reset_command>},
      {"submit",
       "Pack your files to hand in, and see what they score",
       {{"CH", "A chapter or a range; in a handout, its own"},
        {"--out FILE.zip", "Where to put them"}},
       submit_command},
      {"copy",
       "Copy a chapter's demo or a final project, to change it and run it",
       {{"CH", "A chapter, or projects/NAME", true},
        {"FILE", "A new .cpp file, or a project's new folder; by default, one named after it"}},
       copy_command},
      {"export",
       "From an empty file: write your library as a repository of its own",
       {{"DIR", "A new or empty folder", true}},
       stages::export_command},
      {"update",
       "Bring in a newer course, and keep your work",
       {{"--from PATH",
         "The newer course, or the next assignment; by default, where this came from"},
        {"--workspace DIR", "From the course's own folder: the workspace to update"}},
       update_command},
  };
}

}  // namespace tutor
