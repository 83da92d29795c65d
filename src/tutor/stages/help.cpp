// ./gradus hint, solution and reset, on the empty-file track.
#include <fmt/format.h>

#include "learner/given.hpp"
#include "learner/learner.hpp"
#include "stages/progress.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::stages {
namespace {

// Of a stage, the first step that has not passed.
Step chosen_step(const learner::Record& record, const Arguments& arguments) {
  const Progress progress(record);
  const std::string name = arguments.has("NAME") ? arguments.text("NAME") : record.last_checked();
  if (name.empty()) return progress.current();
  const Steps named = progress.named(name);
  const Steps open = those(named, [&](const Step& step) { return !progress.has_passed(step); });
  return open.empty() ? named.back() : open.front();
}

// Ours is proved by ./gradus verify, so it counts as passed.
void take(const Progress& progress, const Steps& steps) {
  write_answer(steps, progress.mine());
  const std::string library = progress.fingerprint_now();
  for (const Step& step : steps) progress.note_passed(step, library);
}

}  // namespace

void begin_at(const Course& course, const Workspace& workspace) {
  const Progress progress(course, workspace);
  take(progress,
       those(progress.steps(), [&](const Step& step) { return step.chapter < workspace.from; }));
}

int hint_command(const Course& course, const Arguments& arguments) {
  const learner::Record record(course);
  const Step step = chosen_step(record, arguments);
  learner::give_hint(record.workspace(), step.name, step.hints);
  return exit_done;
}

int solution_command(const Course& course, const Arguments& arguments) {
  const learner::Record record(course);
  const Progress progress(record);
  const Step step = chosen_step(record, arguments);
  if (step.answer.empty()) {
    throw UsageError(
        "an assignment comes without its solutions. Those of the earlier stages are here, and\n"
        "./gradus solution STAGE --take goes on from ours.");
  }
  if (!arguments.has("--take")) {
    fmt::print("{}\n\n{}\n", bold("Our " + step.answer.filename().string()),
               read_file(step.answer));
    fmt::print("Yours is untouched. To go on from ours instead: ./gradus solution {} --take\n",
               step.stage());
    return exit_done;
  }
  if (fs::exists(progress.mine())) {
    fmt::print("Your library is kept in {}\n", keep_copy(record.workspace(), "mine"));
    fs::remove_all(progress.mine());
  }
  for (const Step& later : progress.steps()) progress.forget(later);
  take(progress,
       those(progress.steps(), [&](const Step& other) { return other.chapter <= step.chapter; }));
  record.note_checked(progress.current().name);
  fmt::print("mine/ now has ours, up to stage {}.\n", step.stage());
  if (!progress.has_passed(progress.current())) introduce(progress.current());
  return exit_done;
}

int reset_command(const Course& course, const Arguments& arguments) {
  if (learner::reset_file(learner::Record(course), arguments.text("NAME"))) return exit_done;
  throw UsageError(
      "a step has no starter to go back to. Name a file, such as scratch.cpp, or go on from our "
      "library: ./gradus solution --take");
}

}  // namespace tutor::stages
