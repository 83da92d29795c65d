// ./gradus check and ./gradus watch, on the empty-file track.
#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "build.hpp"
#include "learner/report.hpp"
#include "learner/watch.hpp"
#include "stages/judge.hpp"
#include "stages/progress.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::stages {
namespace {

struct Failure {
  Step step;
  Verdict verdict;
};

// One use of `check`, or one save under `watch`.
class Round {
 public:
  Round(const learner::Record& record, const Judge& judge, bool debug = false)
      : record_(record),
        judge_(judge),
        progress_(record),
        library_(progress_.fingerprint_now()),
        debug_(debug) {}

  // From the current step on, for as long as they pass.
  bool check_onwards() { return check({progress_.current()}, true); }

  // The verdict on `wanted` comes first. Meanwhile the other core runs the earlier steps again.
  bool check(const Steps& wanted, bool go_on = false) {
    Steps earlier;
    for (const Step& step : progress_.steps()) {
      if (step.name == wanted.front().name) break;
      if (progress_.has_passed(step)) earlier.push_back(step);
    }
    std::optional<Failure> broken;
    auto again = std::async(std::launch::async, [&] {
      in_spare_time([&] { broken = first_failure(earlier, "earlier"); },
                    [&] { return is_stale(); });
    });
    std::optional<Failure> failure = report(wanted);
    again.get();
    if (is_stale()) {
      fmt::print("Another save has come first.\n");
      return false;
    }
    if (broken && !(failure && failure->verdict.report() == broken->verdict.report())) {
      fmt::print("\n{}\n", bold(fmt::format("{}, of stage {}, passed before and is now broken.",
                                            broken->step.name, broken->step.stage())));
      explain(*broken);
    } else if (!broken && !earlier.empty()) {
      fmt::print("{}\n", dim(earlier.size() == 1 ? "The earlier step still passes."
                                                 : fmt::format("The {} earlier steps still pass.",
                                                               earlier.size())));
    }
    if (failure || broken) return false;
    if (go_on) return go_further();
    if (!progress_.has_passed(progress_.current())) introduce(progress_.current());
    return true;
  }

 private:
  bool is_stale() const { return progress_.fingerprint_now() != library_; }

  // The learner may have written ahead. Returns false if it stops in the middle of a stage.
  bool go_further() {
    for (bool is_ahead = false; !progress_.has_passed(progress_.current()); is_ahead = true) {
      const Step& next = progress_.current();
      const Steps stage = progress_.named(next.chapter);
      const Steps rest =
          those(stage, [&](const Step& step) { return !progress_.has_passed(step); });
      if (const std::optional<Failure> failure = report(is_ahead ? rest : Steps{next})) {
        return failure->step.name == stage.front().name && !failure->verdict.missing.empty();
      }
    }
    fmt::print("\n{}\n", record_.is_handout() ? "Every step is done. To hand it in: ./gradus submit"
                                              : "You have written a tensor library, up to a GPT. "
                                                "To take it with you: ./gradus export "
                                                "DIR");
    return true;
  }

  std::optional<Failure> report(const Steps& steps) {
    const std::optional<Failure> failure = first_failure(steps, "wanted");
    for (const Step& step : steps) {
      if (failure && step.name == failure->step.name) break;
      fmt::print("  done     {} {:<14} {}\n", step.stage(), step.name, step.title);
      if (progress_.named(step.chapter).back().name != step.name) continue;
      fmt::print(
          "{}{}\n", bold("Stage " + step.stage() + " is done."),
          step.has_program ? " To see your library learn: ./gradus run " + step.stage() : "");
    }
    record_.note_checked(failure ? failure->step.name : progress_.current().name);
    if (failure && is_one_of(failure->verdict.missing, failure->step.adds) &&
        !progress_.has_passed(failure->step)) {
      introduce(failure->step);
      fmt::print("\n{}", failure->verdict.report());
    } else if (failure) {
      fmt::print("  {}\n", bold(fmt::format("failing  {} {:<14} {}", failure->step.stage(),
                                            failure->step.name, failure->step.title)));
      explain(*failure);
    }
    std::fflush(stdout);
    return failure;
  }

  void explain(const Failure& failure) const {
    const TestRuns& runs = failure.verdict.runs;
    const std::string report =
        replaced(failure.verdict.report(), record_.workspace().root.string() + "/", "");
    const auto first =
        std::find_if(runs.begin(), runs.end(), [](auto& run) { return !run.passed; });
    fmt::print("\n{}\n", replaced(report, ".gradus/course/chapters/", "chapters/"));
    if (first == runs.end()) return;
    if (!debug_) {
      return learner::print_stuck(failure.step.name, failure.step.hints);
    }
    const fs::path folder = record_.course().build / "learner/stage-debug";
    Judge(record_.course(), Mode::debug).build(progress_.mine(), {failure.step}, folder);
    learner::print_debugger_command(folder / "tests", first->name,
                                    {replaced(first->name, ".", "_") + "_Test::TestBody"});
    fmt::print("It stops at the start of the test, from where s steps into your code.\n");
  }

  // Judges those of the steps that have not passed with this very library, and notes each that
  // does. They are compiled as one, and only if that fails one at a time.
  std::optional<Failure> first_failure(const Steps& among, const std::string& purpose) const {
    const Steps steps =
        those(among, [&](const Step& step) { return !progress_.passed_with(step, library_); });
    if (steps.empty()) return std::nullopt;
    const fs::path folder = record_.course().build / "learner" / ("stage-" + purpose);
    fs::create_directories(folder);
    const BuildLock lock(folder);
    const Verdict together = judge_.judge(progress_.mine(), steps, folder);
    for (const Step& step : steps) {
      Verdict verdict = together;
      if (together.runs.empty() && steps.size() > 1)
        verdict = judge_.judge(progress_.mine(), {step}, folder);
      const Strings own = declared_tests(step.tests);
      std::erase_if(verdict.runs, [&](const TestRun& run) { return !is_one_of(run.name, own); });
      if (!verdict.passed()) return Failure{step, verdict};
      // A save in the meantime leaves it open which version was tried.
      progress_.note_passed(step, is_stale() ? "" : library_);
    }
    return std::nullopt;
  }

  const learner::Record& record_;
  const Judge& judge_;
  Progress progress_;
  std::string library_;
  bool debug_;
};

}  // namespace

int check_command(const Course& course, const Arguments& arguments) {
  if (arguments.has("--junit"))
    throw UsageError("--junit is for exercises. An exported library's ctest has --output-junit.");
  const learner::Record record(course);
  const Steps named =
      arguments.has("NAME") ? Progress(record).named(arguments.text("NAME")) : Steps();
  const Judge judge(course);
  Round round(record, judge, arguments.has("--debug"));
  return (named.empty() ? round.check_onwards() : round.check(named)) ? exit_done : exit_failed;
}

int watch_command(const Course& course, const Arguments& /*arguments*/) {
  const learner::Record record(course);
  const Progress progress(record);
  const Judge judge(course);
  const Steps& all = progress.steps();
  Steps ahead;  // the step that the key n has skipped to, until that passes
  const auto check = [&] {
    if (ahead.empty()) return (void)Round(record, judge).check_onwards();
    if (Round(record, judge).check(ahead)) ahead.clear();
  };
  const auto check_next = [&] {
    const std::string name = ahead.empty() ? progress.current().name : ahead.front().name;
    const auto next =
        std::find_if(all.begin(), all.end(), [&](auto& step) { return step.name == name; }) + 1;
    ahead = next == all.end() ? Steps() : Steps{*next};
    check();
  };
  const auto latest_program = [&] {
    std::string chapter = "scratch";
    for (const Step& step : all) {
      if (step.has_program && progress.has_passed(progress.named(step.chapter).back()))
        chapter = step.chapter;
    }
    return chapter;
  };
  return learner::watch(
      record, {[&] { return Strings{progress.fingerprint_now()}; }, check,
               [&](std::size_t /*file*/) { check(); }, check_next, latest_program, hint_command});
}

}  // namespace tutor::stages
