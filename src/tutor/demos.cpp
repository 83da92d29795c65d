#include "demos.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "build.hpp"
#include "process.hpp"
#include "status.hpp"

namespace tutor {
namespace {

int run_demo(const Course& course, const Chapter& chapter, const Strings& arguments) {
  Command command{{course.build / "bin" / chapter.demo()}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run(command);
  // SIGPIPE only means that a reader such as `head` has seen enough.
  if (outcome.signal != 0 && outcome.signal != SIGPIPE) {
    fmt::print(stderr, "gradus: the demo of {} crashed: {}\n", chapter.name,
               strsignal(outcome.signal));
  }
  return exit_like(outcome.status);
}

}  // namespace

int run_demos(const Course& course, const Chapters& chapters, const Strings& arguments) {
  if (chapters.empty()) throw UsageError("there is no demo to run");
  Strings targets;
  for (const Chapter& chapter : chapters) {
    if (!course.has_program(chapter.demo())) throw UsageError(chapter.name + " has no demo");
    targets.push_back(chapter.demo());
  }
  build(course, targets);

  for (const Chapter& chapter : chapters) {
    if (chapters.size() > 1)
      fmt::print("\n{}\n\n", bold("━━ " + chapter.name + ": " + chapter.adds));
    if (const int status = run_demo(course, chapter, arguments); status != exit_done) return status;
  }
  return exit_done;
}

}  // namespace tutor
