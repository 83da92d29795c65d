// ./gradus exam CH: papers to print, and their key.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "build.hpp"
#include "copies.hpp"
#include "exam/print.hpp"
#include "handout/private.hpp"
#include "quiz/questions.hpp"
#include "status.hpp"

namespace tutor {
namespace exam {
namespace {

// Each question of the chapter's quiz, with several sets of numbers.
void add_quiz(Problems& bank, const Course& course, const Chapter& chapter, std::int64_t seed,
              std::int64_t draws) {
  Problems found;
  for (std::int64_t draw = 0; draw < draws; ++draw) {
    int place = 0;
    for (const Question& question : draw_questions(course, chapter, seed * 1000 + draw)) {
      Problem problem{Kind::pencil, chapter.name,
                      fmt::format("quiz {}.{}", chapter.number(), ++place), "", question.ask};
      problem.answer = {question.answer};
      problem.why = question.why;
      if (std::count(found.begin(), found.end(), problem) == 0) found.push_back(problem);
    }
  }
  bank.insert(bank.end(), found.begin(), found.end());
}

Problems bank_of(const Course& course, const Assignment& assignment, std::int64_t seed,
                 std::int64_t draws) {
  Strings quizzes;
  for (const Chapter& chapter : assignment.chapters) {
    if (course.has_program("quiz-" + chapter.name)) quizzes.push_back("quiz-" + chapter.name);
  }
  if (!quizzes.empty()) build(course, quizzes);
  Problems bank;
  for (const Chapter& chapter : assignment.chapters) {
    if (is_one_of("quiz-" + chapter.name, quizzes)) add_quiz(bank, course, chapter, seed, draws);
    for (const Exercise& exercise : assignment.exercises) {
      if (exercise.chapter != chapter.name) continue;
      for (const Problem& problem : problems_from(assignment.course, exercise)) {
        bank.push_back(problem);
      }
    }
  }
  if (bank.empty()) throw UsageError(assignment.name() + " has no question that fits on paper");
  return bank;
}

void require_folder(const fs::path& out) {
  require_vacant(out);
  fs::path above = fs::absolute(out);
  while (!fs::exists(fs::symlink_status(above))) above = above.parent_path();
  if (!fs::is_directory(above)) throw UsageError(above.string() + " is not a folder");
}

int exam_command(const Course& course, const Arguments& arguments) {
  const std::int64_t seed =
      arguments.integer("--seed", std::random_device()() % 1'000'000, 0, 999'999'999'999'999);
  const std::int64_t versions = arguments.integer("--versions", 1, 1, 99);
  const bool whole_bank = arguments.has("--bank");
  if (whole_bank && arguments.has("--versions")) throw UsageError("--bank takes no --versions");
  const fs::path out = arguments.text("--out");
  require_folder(out);
  const Assignment assignment = chosen_assignment(course, arguments, Hidden::left_out);
  const std::string range = replaced(assignment.name(), "..", " to ");
  const Problems bank = bank_of(course, assignment, seed, whole_bank ? 1 : versions + 8);
  if (whole_bank) {
    write_file(out / "bank.html", bank_page(range, bank));
    fmt::print("Wrote {} questions and answers in {}\n", bank.size(), (out / "bank.html").string());
    return exit_done;
  }

  const std::vector<Problems> papers = draw_papers(bank, versions, seed);
  for (const Problems& paper : papers) {
    if (std::count(papers.begin(), papers.end(), paper) == 1) continue;
    throw UsageError(fmt::format("{} has too few questions for {} versions", range, versions));
  }
  for (std::size_t i = 0; i < papers.size(); ++i) {
    write_file(out / fmt::format("paper-{:02}.html", i + 1), paper_page(range, i + 1, papers[i]));
  }
  write_file(out / "key.html", key_page(range, seed, papers));
  fmt::print(
      "Wrote {} paper{} and key.html in {}. Print them from a browser.\n"
      "A paper has {} questions for {} points, and takes about {} minutes.\n"
      "To make the same again, add --seed {}\n",
      versions, versions == 1 ? "" : "s", out.string(), papers[0].size(), points_of(papers[0]),
      minutes_of(papers[0]), seed);
  return exit_done;
}

}  // namespace
}  // namespace exam

Subcommands exam_commands() {
  return {{"exam",
           "Write exam papers to print, and their key",
           {{"CH", chapter_help, true},
            {"--out DIR", "A new or empty folder", true},
            {"--versions N", "How many different papers; by default 1"},
            {"--seed N", "The same seed gives the same papers"},
            {"--bank", "Instead, write every question that can be drawn, with its answer"},
            {private_option.form, "Your own exercises, and those to drop"}},
           exam::exam_command}};
}

}  // namespace tutor
