// ./gradus: the tech tree, and what to do next.
#include <fmt/format.h>

#include "commands.hpp"
#include "copies.hpp"
#include "learner/learner.hpp"
#include "learner/workspace.hpp"
#include "stages/stages.hpp"
#include "status.hpp"
#include "tree.hpp"

namespace tutor {

int overview_command(const Course& course) {
  fmt::print("{}: build a tensor library with autograd, a chapter at a time.\n\n", bold("Gradus"));
  if (const std::optional<Workspace> workspace = workspace_of(course)) {
    return workspace->empty ? stages::overview(course) : learner::overview(course);
  }
  fmt::print("{}\n", draw_tree(course.chapters));
  if (course.chapters.empty()) return exit_done;

  const Chapter& first = course.chapters.front();
  const char* gradus = origin_of(course) == course.root ? "./gradus" : "gradus";
  fmt::print("{}\n", bold("What next"));
  fmt::print("  {} tour     watch Part I at work, from an array to a model of names\n", gradus);
  fmt::print("  {} run {}   run one chapter's demo\n", gradus, first.number());
  fmt::print("  {} test {}  run one chapter's tests\n", gradus, first.number());
  fmt::print("\nTo read along, open {}\n", lesson_path(course, first));
  fmt::print("To write the heart of each chapter yourself:   {} start ../my-gradus\n", gradus);
  fmt::print("To write a whole library, from an empty file:  {} start ../mine --empty\n", gradus);
  return exit_done;
}

}  // namespace tutor
