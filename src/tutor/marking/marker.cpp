#include "marking/marker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tutor {
namespace {

constexpr const char* draws_cases = "for_random_";

Files with_starters(Files files, const Files& starters) {
  files.insert(starters.begin(), starters.end());
  return files;
}

// A comment is no beginning.
bool is_begun(const Assignment& assignment, const Exercise& exercise, const Files& files) {
  if (assignment.empty) return files.contains("mine/mine.hpp");
  const Strings paths = exercise.paths();
  return std::any_of(paths.begin(), paths.end(), [&](const std::string& path) {
    return tokens_of(files.at(path)) != tokens_of(assignment.starters.at(path));
  });
}

}  // namespace

Marker::Marker(const Assignment& assignment, std::uint64_t seed, const Confinement& confine)
    : assignment_(assignment), seed_(seed), bench_(assignment, confine) {
  if (bench_.compiler().sanitizes()) return;
  fmt::print(stderr,
             "AddressSanitizer does not work here, so a read out of bounds may pass, and fail on "
             "another machine.\n");
}

std::ptrdiff_t Marker::Attempt::merit() const {
  if (!error.empty()) return -1;
  return std::count_if(runs.begin(), runs.end(), [](const TestRun& run) { return run.passed; });
}

// Runs the visible tests or the hidden. The program whose words reach the student does not hold the
// hidden tests, so it cannot quote them.
Marker::Attempt Marker::attempt(Desk& desk, const Exercise& exercise, const Strings& theirs,
                                Hidden hidden) const {
  Strings tests = bench_.tests_of(exercise);
  std::erase_if(tests, [&](const std::string& test) {
    return bench_.is_hidden(test) != (hidden == Hidden::included);
  });
  if (tests.empty() && hidden == Hidden::included) return {theirs};
  const Built& built = desk.program(exercise, theirs, hidden);
  if (built.ok())
    return {theirs, "", run_tests(bench_.compiler(), built.program, tests, {seed_, true})};
  return {theirs,
          hidden == Hidden::included ? "  It does not link with the hidden tests.\n" : built.error};
}

Marker::Attempt Marker::whole_attempt(const Files& files, const Exercise& exercise,
                                      const Strings& theirs) const {
  Desk desk(bench_, files);
  Attempt tried = attempt(desk, exercise, theirs, Hidden::left_out);
  const Attempt more = attempt(desk, exercise, theirs, Hidden::included);
  tried.runs.insert(tried.runs.end(), more.runs.begin(), more.runs.end());
  return tried;
}

void Marker::try_solutions() const {
  Desk desk(bench_, {});
  Strings steps;
  if (assignment_.empty) {
    stages::write_answer_up_to(assignment_.course, assignment_.chapters.back().name,
                               desk.folder() / "mine");
    for (const Exercise& exercise : assignment_.exercises) steps.push_back(exercise.name);
  }
  for (const Exercise& exercise : assignment_.exercises) {
    for (const Hidden hidden : {Hidden::left_out, Hidden::included}) {
      const Attempt tried = attempt(desk, exercise, steps, hidden);
      std::string fault = tried.error;
      for (const TestRun& run : tried.runs) fault += run.passed ? "" : describe_failure(run);
      if (fault.empty()) continue;
      throw std::runtime_error(exercise.id() + " cannot be marked: its solution fails.\n" + fault);
    }
  }
}

// First all of the student's files together, as a handout's check tries them. Where another of them
// may be at fault, then without it, as a workspace's check does.
Marker::Attempts Marker::best_attempts(Desk& desk, const Strings& begun) const {
  Attempts best;
  Strings sound = begun;
  for (const Exercise& exercise : assignment_.exercises) {
    while (is_one_of(exercise.name, sound) && !best.contains(exercise.name)) {
      const Built& built = desk.program(exercise, sound, Hidden::left_out);
      const auto culprit = std::find_if(
          assignment_.exercises.begin(), assignment_.exercises.end(),
          [&](const Exercise& other) { return is_one_of(built.culprit, other.paths()); });
      if (culprit == assignment_.exercises.end()) {
        best[exercise.name] = attempt(desk, exercise, sound, Hidden::left_out);
      } else {
        std::erase(sound, culprit->name);
        best[culprit->name] = {{}, built.error};
      }
    }
  }
  Strings done = sound;
  std::erase_if(done, [&](const std::string& name) { return !best[name].is_done(); });
  for (const Exercise& exercise : assignment_.exercises) {
    if (!is_one_of(exercise.name, sound)) continue;
    Attempt& kept = best[exercise.name];
    const bool has_excuse = !assignment_.empty && done.size() + 1 < sound.size();
    if (kept.is_done() || (kept.error.empty() && !has_excuse)) continue;
    Strings theirs = {exercise.name};
    Attempt alone = attempt(desk, exercise, theirs, Hidden::left_out);
    append(theirs, done);  // one of which may have a helper that it needs
    if (!alone.error.empty() && !done.empty())
      alone = attempt(desk, exercise, theirs, Hidden::left_out);
    if (alone.merit() >= kept.merit()) kept = alone;
  }
  return best;
}

// A drawn test that failed is tried on a few cases at a time, and can earn three quarters that way.
// An answer that is wrong only at an edge passes most such rounds, and a guess none.
Marker::Credits Marker::part_credit(Desk& desk, const Exercise& exercise, const Attempt& tried,
                                    Hidden hidden) const {
  constexpr int rounds = 8;
  const Strings drawn = bench_.tests_of(exercise, draws_cases);
  Strings failed;
  for (const TestRun& run : tried.runs) {
    if (run.was_run && !run.passed && !run.timed_out && is_one_of(run.name, drawn))
      failed.push_back(run.name);
  }
  Credits credits;
  for (int round = 1; round <= rounds && !failed.empty(); ++round) {
    const fs::path& program = desk.program(exercise, tried.theirs, hidden).program;
    for (const TestRun& run :
         run_tests(bench_.compiler(), program, failed, {seed_ + round, true, 10})) {
      if (run.passed) credits[run.name] += 0.75 / rounds;
      if (run.timed_out) std::erase(failed, run.name);
    }
  }
  return credits;
}

// Those that the starter fails. In a handout, only the student's own files can stand around it.
Strings Marker::earning_tests(const Exercise& exercise, Files files, Strings theirs) const {
  const std::lock_guard lock(calibrating_);
  Strings& tests = earning_[exercise.name];
  if (!tests.empty()) return tests;
  for (const std::string& path : exercise.paths()) files[path] = assignment_.starters.at(path);
  if (assignment_.has_solutions) theirs = {exercise.name};
  for (const TestRun& run :
       assignment_.empty ? TestRuns() : whole_attempt(files, exercise, theirs).runs) {
    if (!run.passed) tests.push_back(run.name);
  }
  if (tests.empty()) tests = bench_.tests_of(exercise);
  return tests;
}

double Marker::share(const Exercise& exercise, const TestRuns& runs, Credits credits,
                     const Strings& earning) const {
  const Strings drawn = bench_.tests_of(exercise, draws_cases);
  double of_all = 0;
  double of_drawn = 0;
  int count = 0;
  for (const TestRun& run : runs) {
    const double credit = run.passed ? 1 : credits[run.name];
    const bool earns = is_one_of(run.name, earning);
    of_all += earns ? credit : credit - 1;  // breaking what the starter had right costs as much
    if (!earns || !is_one_of(run.name, drawn)) continue;
    of_drawn += credit;
    ++count;
  }
  of_all = std::max(of_all, 0.0) / static_cast<double>(earning.size());
  return count == 0 ? of_all : 0.1 * of_all + 0.9 * std::min(of_all, of_drawn / count);
}

void Marker::describe(const Exercise& exercise, const Attempt& tried, Mark& mark) const {
  if (!tried.error.empty()) {
    mark.failed = {"does not compile"};
    mark.feedback += "It does not compile:\n" + tried.error;
    return;
  }
  mark.was_tested = true;
  const Strings drawn = bench_.tests_of(exercise, draws_cases);
  mark.feedback += fmt::format("{} of {} tests pass.\n", tried.merit(), tried.runs.size());
  std::string first;
  for (const TestRun& run : tried.runs) {
    if (run.passed) continue;
    const bool hidden = bench_.is_hidden(run.name);
    mark.feedback += fmt::format(
        "  {}: {}{}{}\n", run.was_run ? "failed" : "not run", run.name, hidden ? " (hidden)" : "",
        is_one_of(run.name, drawn) ? " (random cases, which count most)" : "");
    if (run.was_run) mark.failed.push_back(run.name);
    if (first.empty() && !hidden) first = "\nThe first failure:\n" + describe_failure(run);
  }
  mark.feedback += first;
}

Marks Marker::mark(const Submission& submission) const {
  const Files files = with_starters(submission.sources, assignment_.starters);
  Desk desk(bench_, files);
  Strings begun;
  Attempts refused;
  for (const Exercise& exercise : assignment_.exercises) {
    if (!is_begun(assignment_, exercise, files)) continue;
    Files own = assignment_.empty ? files : Files();
    for (const std::string& path : exercise.paths()) own[path] = files.at(path);
    const std::string outside = outside_include(own);
    outside.empty() ? begun.push_back(exercise.name)
                    : (void)(refused[exercise.name] = {{}, outside});
  }
  Attempts best = best_attempts(desk, begun);
  best.merge(refused);
  std::map<std::string, Credits> credits;
  for (const Exercise& exercise : assignment_.exercises) {
    if (!best.contains(exercise.name)) continue;
    credits[exercise.name] = part_credit(desk, exercise, best[exercise.name], Hidden::left_out);
  }

  // Only now are there hidden tests anywhere, so no run has left them for a visible one to print.
  Marks marks;
  for (const Exercise& exercise : assignment_.exercises) {
    Mark& mark = marks.emplace_back(Mark{exercise.name, 0, exercise.points});
    for (const std::string& reason : files_lacking(submission, exercise)) {
      mark.feedback += "Not marked: " + reason + "\n" + excerpt(submission.unopened, 5);
    }
    if (best.contains(exercise.name)) {
      Attempt& tried = best[exercise.name];
      if (tried.error.empty()) {
        const Attempt more = attempt(desk, exercise, tried.theirs, Hidden::included);
        credits[exercise.name].merge(part_credit(desk, exercise, more, Hidden::included));
        tried.runs.insert(tried.runs.end(), more.runs.begin(), more.runs.end());
        tried.error = more.error;
      }
      const double earned = tried.is_done() ? 1
                            : !tried.error.empty()
                                ? 0
                                : share(exercise, tried.runs, credits[exercise.name],
                                        earning_tests(exercise, files, tried.theirs));
      mark.score = std::round(100 * earned * exercise.points) / 100;
      describe(exercise, tried, mark);
    } else {
      mark.failed = {mark.feedback.empty() ? "not started" : "not handed in"};
      if (mark.feedback.empty()) mark.feedback = "Not started: this is the starter's code.\n";
    }
    // Feedback should read the same each time, and say nothing of this machine or the seed.
    for (const fs::path& root : {desk.folder(), assignment_.course.root}) {
      mark.feedback = replaced(mark.feedback, root.string() + "/", "");
    }
    mark.feedback =
        printable(replaced(mark.feedback, fmt::format("GRADUS_SEED={}", seed_), "a secret seed"));
  }
  return marks;
}

}  // namespace tutor
