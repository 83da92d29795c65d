// ./gradus check and ./gradus watch.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "learner/learner.hpp"
#include "learner/report.hpp"
#include "learner/watch.hpp"
#include "status.hpp"

namespace tutor::learner {
namespace {

// One use of `check`, or one save under `watch`.
struct Round {
  Checker& checker;
  bool debug = false;
  bool again = false;
  std::string wanted{};  // the exercise that comes first, unless it is done
  std::vector<Checked> results{};
  std::function<bool()> is_stale{};  // under `watch`, whether there has been another save
  bool passed = true;                // so far; only the first failure is explained

  const Record& record() const { return checker.record(); }

  void explain(const std::string& subject, const Chapter& chapter, const Exercises& tried,
               const Exercise& exercise, const Finding& finding) {
    if (!std::exchange(passed, false)) return;
    if (finding.state == State::failing) print_failure(subject, finding);
    if (!finding.culprit.empty() && subject != exercise.name) {
      fmt::print("\nThe fault is in {}, of {}: with the reference in its place, this passes.\n",
                 bold(exercise.name), exercise.chapter);
    }
    if (debug && finding.first_failure() != nullptr) {
      print_debugging(checker, chapter, tried, exercise, finding);
    } else if (subject == exercise.name) {
      print_advice(exercise, finding);
    } else {
      fmt::print("Stuck? ./gradus check {} --debug\n", chapter.number());
    }
  }

  bool waits_for(const Exercise& exercise, const Exercise& other) const {
    const Exercises needed = record().needed_by(exercise);
    return record().finding(exercise).obstacle == "waiting for " + other.name ||
           std::any_of(needed.begin(), needed.end(), [&](const Exercise& one) {
             return one.name == other.name || waits_for(one, other);
           });
  }

  bool may_cause(const Exercise& other, const Exercise& exercise, const Finding& finding) const {
    if (checker.check(other).state != State::failing) return false;
    if (finding.state == State::waiting) return waits_for(exercise, other);
    const TestReport* failure = finding.first_failure();
    return failure != nullptr && checker.runs_code_of(other, exercise, failure->name);
  }

  // What the tests say of it is where the search for its bugs begins.
  void show_symptom(const Chapter& chapter, const Exercise& exercise) {
    const Finding symptom = checker.symptom_of(exercise);
    fmt::print("\n{} is a program with bugs to mend. Its task is at the top of\n  {}\n",
               bold(exercise.name), join(exercise.paths(), " and "));
    if (!symptom.culprit.empty()) return explain(chapter, exercise, symptom);
    explain(exercise.name, chapter, record().tried_with(exercise), exercise, symptom);
  }

  // In a handout the siblings' code runs too, so the fault may be in one of those.
  void explain(const Chapter& chapter, const Exercise& exercise, const Finding& finding) {
    if (!passed) return;
    if (finding.state == State::not_started && record().is_to_mend(exercise)) {
      return show_symptom(chapter, exercise);
    }
    const Exercises tried = record().tried_with(exercise);
    const Exercise* suspect = nullptr;
    for (const Exercise& other : tried) {
      if (other.name == exercise.name) break;
      if (suspect == nullptr && may_cause(other, exercise, finding)) suspect = &other;
    }
    if (!is_one_of(finding.culprit, {"", exercise.name})) {
      return explain(finding.culprit, chapter, tried, record().named(finding.culprit)[0], finding);
    }
    if (finding.state == State::waiting && suspect != nullptr) {
      print_advice(exercise, finding);
      return explain(suspect->name, chapter, tried, *suspect, checker.check(*suspect));
    }
    explain(exercise.name, chapter, tried, exercise, finding);
    if (suspect == nullptr || finding.first_failure() == nullptr) return;
    fmt::print("The cause may be {0}, which fails too: ./gradus check {0}\n", suspect->name);
  }

  void check_together(const Chapter& chapter) {
    fmt::print("\nNow all of the chapter's tests, on all of your code at once.\n");
    std::fflush(stdout);
    Finding finding;
    const auto run_all = [&] { finding = checker.check_together(chapter, again); };
    is_stale ? in_spare_time(run_all, is_stale) : run_all();
    if (finding.state == State::unchecked) {
      passed = false;
      return fmt::print("Another save has come first.\n");
    }
    results.push_back({chapter.name, "together", {}, finding});
    if (finding.state == State::done) {
      fmt::print("They all pass: {}\n", bold(chapter.name + " is done."));
      if (record().course().has_program(chapter.demo())) {
        fmt::print("To see your code at work: ./gradus run {}\n", chapter.number());
      }
      const fs::path ladder = fs::path("chapters") / chapter.name / "extras/my_ladder.cpp";
      if (fs::exists(record().course().root / ladder)) {
        fmt::print("To time your own kernel: ./gradus run {}\n", ladder.string());
      }
      return;
    }
    fmt::print("They do not all pass.\n");
    const Exercises solved = checker.solved_up_to(chapter);
    if (solved.empty()) return;  // they were all edited in the meantime
    explain("Together, it", chapter, solved,
            finding.culprit.empty() ? solved.back() : record().named(finding.culprit).front(),
            finding);
  }

  // The exercises are all of one chapter.
  void check(const Exercises& exercises) {
    const Chapter& chapter = find_chapter(record().course(), exercises.front().chapter);
    if (results.empty()) print_edited_copies(record(), chapter);
    std::vector<Checked> rows;
    for (const Exercise& exercise : exercises) {
      rows.push_back(
          {chapter.name, exercise.name, exercise.suites, checker.check(exercise, again)});
    }
    if (!results.empty()) fmt::print("\n");
    results.insert(results.end(), rows.begin(), rows.end());
    print_states(exercises, rows);

    const auto urgency = [&](const Checked& row) {
      if (row.finding.state == State::done) return 0;
      return row.name == wanted ? 3 : row.finding.state == State::failing ? 2 : 1;
    };
    const auto first = std::max_element(rows.begin(), rows.end(),
                                        [&](auto& a, auto& b) { return urgency(a) < urgency(b); });
    if (passed)
      record().note_checked(urgency(*first) == 0 && !wanted.empty() ? wanted : first->name);
    if (urgency(*first) > 0) {
      explain(chapter, exercises[first - rows.begin()], first->finding);
    } else if (record().focus(record().exercises_of(chapter.name)) == nullptr) {
      check_together(chapter);
    }
  }

  // Goes on past chapters that only had to be checked again, as after an update.
  void check_current() {
    for (std::string last; passed;) {
      const std::string& chapter = record().current_chapter().name;
      const Exercises exercises = record().exercises_of(chapter);
      const Exercise* next = record().focus(exercises);
      const bool stale = next == nullptr || record().finding(*next).state == State::unchecked;
      if (!last.empty() && (chapter <= last || !stale)) return;
      check(exercises);
      last = chapter;
    }
  }

  void finish() const {
    if (passed) print_next(record());
    std::fflush(stdout);
  }
};

bool may_hold_report(const fs::path& file) {
  if (!fs::exists(fs::symlink_status(file))) return !file.filename().empty();
  return fs::is_regular_file(fs::symlink_status(file)) &&
         (fs::is_empty(file) || read_file(file).starts_with("<?xml"));
}

// One for each exercise.
Strings snapshot(const Record& record) {
  Strings prints;
  for (const Exercise& exercise : record.exercises()) prints.push_back(record.work_in({exercise}));
  return prints;
}

}  // namespace

int check_command(const Course& course, const Arguments& arguments) {
  const Record record(course);
  const fs::path junit = arguments.text("--junit");
  if (arguments.has("--junit") && !may_hold_report(junit)) {
    throw UsageError("--junit needs the name of a new file, or of an earlier report to replace");
  }
  Checker checker(record);
  Round round{checker, arguments.has("--debug")};
  if (arguments.has("NAME")) {
    const Exercises named = record.named(arguments.text("NAME"));
    round.again = named.size() == 1;
    for (const Chapter& chapter : course.chapters) {
      Exercises part = named;
      std::erase_if(part,
                    [&](const Exercise& exercise) { return exercise.chapter != chapter.name; });
      if (!part.empty()) round.check(part);
    }
  } else {
    round.check_current();
  }
  round.finish();
  if (!junit.empty()) write_file(junit, junit_xml(course, round.results));
  prepare_meanwhile(course, record.workspace());
  return round.passed ? exit_done : exit_failed;
}

int watch_command(const Course& course, const Arguments& /*arguments*/) {
  const Record record(course);
  Checker checker(record);
  const Exercises& all = record.exercises();
  const auto chapter = [&] {
    const Exercise* last = record.last_exercise();
    return last == nullptr ? record.current_chapter().name : last->chapter;
  };
  const auto check = [&](const Exercise* wanted) {
    Round round{checker};
    round.is_stale = [&, before = snapshot(record)] { return snapshot(record) != before; };
    if (wanted != nullptr) round.wanted = wanted->name;
    wanted != nullptr ? round.check(record.exercises_of(wanted->chapter)) : round.check_current();
    round.finish();
  };
  const auto check_next = [&] {
    const Exercise* last = record.last_exercise();
    const auto next = std::find_if(all.begin(), all.end(), [&](const Exercise& other) {
      return last != nullptr && &other > last && !record.has_passed(other);
    });
    check(next == all.end() ? nullptr : &*next);
  };
  const auto prepare = [&] {
    const std::string now = chapter();
    checker.prepare(now);
    const auto next =
        std::find_if(all.begin(), all.end(), [&](auto& other) { return other.chapter > now; });
    if (next != all.end()) checker.prepare(next->chapter);
  };
  return watch(record, {[&] { return snapshot(record); }, [&] { check(nullptr); },
                        [&](std::size_t saved) { check(&all[saved]); }, check_next, chapter,
                        hint_command, prepare});
}

}  // namespace tutor::learner
