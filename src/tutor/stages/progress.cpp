#include "stages/progress.hpp"

#include <fmt/format.h>

#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::stages {

Progress::Progress(const learner::Record& record) : Progress(record.course(), record.workspace()) {
  if (!workspace_.empty) throw UsageError("that command is for a workspace made with --empty");
}

std::string Progress::fingerprint_now() const {
  std::string all;
  for (const fs::path& file : files_under(mine())) {
    if (file.filename().string().starts_with('.')) continue;  // as an editor's drafts do
    all += file.string() + fingerprint_of(mine() / file);
  }
  return fingerprint(all);
}

bool Progress::passed_with(const Step& step, const std::string& library) const {
  return has_passed(step) &&
         trimmed(read_file(file_of(step))) == library + fingerprint_of(step.tests);
}

void Progress::note_passed(const Step& step, const std::string& library) const {
  write_file(file_of(step), library + fingerprint_of(step.tests) + "\n");
}

const Step& Progress::current() const {
  for (const Step& step : steps_) {
    if (!has_passed(step)) return step;
  }
  return steps_.back();
}

Steps Progress::named(const std::string& name) const {
  Steps found = those(steps_, [&](const Step& step) { return step.name == name; });
  if (!found.empty()) return found;
  Chapters chapters;
  try {
    chapters = select_chapters(course_, name);
  } catch (const UsageError&) {
    throw UsageError("there is no step or stage '" + name + "'. ./gradus lists them.");
  }
  found = those(steps_, [&](const Step& step) {
    return step.chapter >= chapters.front().name && step.chapter <= chapters.back().name;
  });
  if (found.empty()) require_stage(course_, chapters.front());
  return found;
}

void require_passed(const learner::Record& record, const Chapter& chapter) {
  const Progress progress(record);
  for (const Step& step : progress.named(chapter.name)) {
    if (progress.has_passed(step)) continue;
    throw UsageError(
        fmt::format("that program needs stage {0}. To judge it: ./gradus check {0}", step.stage()));
  }
}

void introduce(const Step& step) {
  fmt::print("\nNext: {}, of stage {}. {}.\n", bold(step.name), step.stage(), step.title);
  if (!step.adds.empty()) fmt::print("\n{}\n", excerpt(step.adds, step.adds.size()));
  fmt::print(
      "Write in namespace mine, in mine/mine.hpp or a file that it includes.\nThe brief is {}\n",
      step.brief());
}

int overview(const Course& course) {
  const Progress progress{learner::Record(course)};
  std::string stage;
  for (const Step& step : progress.steps()) {
    if (step.chapter != stage) fmt::print("{}{:<20}", stage.empty() ? "" : "\n", step.chapter);
    stage = step.chapter;
    fmt::print("  {} {}", progress.has_passed(step) ? '#' : '.', step.name);
  }
  const Steps passed =
      those(progress.steps(), [&](const Step& step) { return progress.has_passed(step); });
  fmt::print("\n\n{} of {} steps passed.  {}\n", passed.size(), progress.steps().size(),
             dim("# passed   . to come"));
  if (passed.size() < progress.steps().size()) introduce(progress.current());
  return exit_done;
}

}  // namespace tutor::stages
