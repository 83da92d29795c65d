// An exercise is sound if its starter compiles and fails, its solution passes, and each typical
// mistake fails a test whose message points at the cause.
#include <fmt/format.h>

#include "author/author.hpp"
#include "build.hpp"
#include "exercises/starter.hpp"
#include "exercises/workbench.hpp"
#include "files.hpp"
#include "marking/suspicion.hpp"
#include "parallel.hpp"
#include "quiz/questions.hpp"

namespace tutor {
namespace {

// One version of an exercise's files, and what its tests must say of it.
struct Claim {
  const Exercise* exercise;
  std::string version;
  std::function<std::string(const std::string& file)> text;
  std::function<std::string(const TestRuns&)> objection;  // empty if the claim holds
  std::string found{};
};

std::string first_failure(const TestRuns& runs) {
  for (const TestRun& run : runs) {
    if (!run.passed) return describe_failure(run);
  }
  return "";
}

std::vector<Claim> claims_of(const Course& course, const Exercise& exercise) {
  std::vector<Claim> claims;
  claims.push_back({&exercise, "the solution",
                    [&](const std::string& file) { return solution_text(course, exercise, file); },
                    first_failure});
  claims.push_back({&exercise, "the starter",
                    [&](const std::string& file) { return starter_text(course, exercise, file); },
                    [](const TestRuns& runs) { return all_passed(runs) ? "It passes.\n" : ""; }});
  for (const Mistake& mistake : exercise.mistakes) {
    const auto text = [&](const std::string& file) {
      return edited(solution_text(course, exercise, file), "exercise " + exercise.id(), file,
                    mistake.edits);
    };
    const auto objection = [&](const TestRuns& runs) -> std::string {
      if (all_passed(runs)) return "No test catches it.\n";
      // The first failure is all that a learner is shown.
      if (contains(first_failure(runs), mistake.says)) return "";
      return fmt::format("The first failure does not say '{}':\n{}", mistake.says,
                         first_failure(runs));
    };
    claims.push_back({&exercise, "the mistake '" + mistake.what + "'", text, objection});
  }
  return claims;
}

std::string try_claim(const Workbench& workbench, const Claim& claim) {
  const TemporaryFolder folder;
  const Exercise& exercise = *claim.exercise;
  Replacements files;
  for (const std::string& file : exercise.files) {
    write_file(files[exercise.path_of(file)] = folder.path() / file, claim.text(file));
  }
  const Built built = workbench.build_tests(files, folder.path());
  if (!built.ok()) return "It does not compile:\n" + built.error;
  return claim.objection(
      run_tests(workbench.compiler(), built.program, workbench.tests_in(exercise.suites)));
}

// A handout has no reference, so there an exercise meets the starter of each sibling that it does
// not need. Returns what is wrong.
std::string unmet_needs(const Course& course, const Workbench& workbench, const Exercises& all) {
  const TemporaryFolder folder;
  std::map<std::string, Strings> solved;  // by the time that each exercise is tried
  std::string report;
  for (const Exercise& exercise : all) {
    Strings& names = solved[exercise.name] = {exercise.name};
    for (const std::string& needed : exercise.needs) append(names, solved[needed]);
    Replacements files;
    for (const Exercise& other : all) {
      for (const std::string& file : is_one_of(other.name, names) ? Strings() : other.files) {
        write_file(files[other.path_of(file)] = folder.path() / file,
                   starter_text(course, other, file));
      }
    }
    const Built built = workbench.build_tests(files, folder.path());
    const std::string failure = built.ok()
                                    ? first_failure(run_tests(workbench.compiler(), built.program,
                                                              workbench.tests_in(exercise.suites)))
                                    : built.error;
    if (failure.empty()) continue;
    report +=
        fmt::format("{} does not pass with only its `needs` solved:\n{}\n", exercise.id(), failure);
  }
  return report;
}

// What a learner needs beyond the code.
Strings gaps_in(const Course& course, const Exercise& exercise, bool is_private) {
  Strings gaps;
  for (const std::string& file : exercise.files) {
    const std::string name =
        suspect_name(solution_text(course, exercise, file), starter_text(course, exercise, file));
    if (!name.empty())
      gaps.push_back("would be held for using " + name + ". Use that in its given code too");
  }
  if (is_private) return gaps;
  if (exercise.hints.size() < 2) gaps.emplace_back("has fewer than two hints");
  if (exercise.mistakes.size() < 2) gaps.emplace_back("has fewer than two typical mistakes");
  return gaps;
}

bool prove_chapter(const Course& course, const Chapter& chapter, bool is_private) {
  const Exercises exercises = load_exercises(course, chapter);
  if (exercises.empty()) return true;
  std::string report;
  std::vector<Claim> claims;
  for (const Exercise& exercise : exercises) {
    for (const std::string& gap : gaps_in(course, exercise, is_private))
      report += exercise.id() + " " + gap + "\n";
    for (Claim& claim : claims_of(course, exercise)) claims.push_back(std::move(claim));
  }
  const Workbench workbench(course, chapter, Mode::checked);
  in_parallel(claims.size() + 1, [&](std::size_t i) {
    if (i == 0) report += unmet_needs(course, workbench, exercises);
    if (i > 0) claims[i - 1].found = try_claim(workbench, claims[i - 1]);
  });

  for (const Claim& claim : claims) {
    if (claim.found.empty()) continue;
    report += fmt::format("{}, {}:\n{}\n", claim.exercise->id(), claim.version, claim.found);
  }
  fmt::print("{:<4}  {:<20} {} exercises, {} typical mistakes\n{}", report.empty() ? "ok" : "FAIL",
             chapter.name, exercises.size(), claims.size() - 2 * exercises.size(), report);
  return report.empty();
}

// Whatever the seed, a quiz must come up with questions.
void try_quiz(const Course& course, const Chapter& chapter) {
  if (!course.has_program("quiz-" + chapter.name)) return;
  build(course, {"quiz-" + chapter.name});
  for (int seed = 0; seed < 50; ++seed) draw_questions(course, chapter, seed);
}

}  // namespace

bool prove_exercises(const Course& course, const Chapters& chapters, bool is_private) {
  bool sound = true;
  for (const Chapter& chapter : chapters) {
    sound = prove_chapter(course, chapter, is_private) && sound;
    try_quiz(course, chapter);
  }
  return sound;
}

}  // namespace tutor
