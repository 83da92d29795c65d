// ./gradus grade: a class's submissions in, marks and feedback out.
#include <fmt/format.h>

#include <algorithm>
#include <gradus/progress.hpp>
#include <gradus/text.hpp>
#include <mutex>
#include <random>

#include "commands.hpp"
#include "copies.hpp"
#include "grading/ledger.hpp"
#include "grading/report.hpp"
#include "handout/private.hpp"
#include "parallel.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr std::int64_t largest_seed = 999'999'999'999'999;  // a spreadsheet keeps 15 digits

// All that is written lies beside the table of marks, and is named after it.
struct Outputs {
  fs::path table;
  fs::path beside(const char* ending) const { return table.parent_path() / table.stem() += ending; }
  fs::path feedback = beside("-feedback");
  fs::path gradebook = beside("-gradebook.csv");
  fs::path ledger = beside("-ledger.jsonl");
};

// Of the tests, the reference, and the tutor that marks.
std::string course_fingerprint(const Course& course, const Chapter& chapter) {
  Strings folders = {"src/support", "src/tutor"};
  for (const Chapter& used : chapters_up_to(course, chapter)) {
    folders.push_back("chapters/" + used.name);
  }
  Strings parts = {chapter.name};
  for (const std::string& folder : folders) {
    for (const SentFile& file : files_in_folder(course.root / folder)) {
      if (!is_one_of(file.file.extension().string(), {".cpp", ".hpp", ".yaml"})) continue;
      parts.insert(parts.end(), {file.name, read_file(file.file)});
    }
  }
  return joint_fingerprint(parts);
}

std::string key_of(const Paper& paper, const std::string& conditions) {
  Strings parts = paper.submission.unopened;
  parts.insert(parts.end(), {conditions, paper.student.label()});
  for (const auto& texts : {paper.submission.sources, paper.submission.problems}) {
    for (const auto& [file, text] : texts) parts.insert(parts.end(), {file, text});
    parts.emplace_back();
  }
  return joint_fingerprint(parts);
}

Paper& find_paper(Papers& papers, const std::string& wanted) {
  std::vector<Paper*> found;
  Strings labels;
  for (Paper& paper : papers) {
    const Student& student = paper.student;
    if (student.label() == wanted) return paper;
    if (wanted.empty() ||
        (student.id != wanted && lower_case(student.name) != lower_case(wanted))) {
      continue;
    }
    found.push_back(&paper);
    labels.push_back(student.label());
  }
  if (found.size() == 1) return *found.front();
  if (!found.empty()) throw UsageError("give --only the id of one: " + join(labels, ", "));
  throw UsageError(fmt::format("no student is called '{}'. --only takes a name or an id, like '{}'",
                               wanted, papers.front().student.name));
}

void mark_papers(const Marker& marker, const std::vector<Paper*>& papers, Ledger& ledger) {
  gradus::Progress progress("Marking", std::ssize(papers));
  std::mutex recording;
  std::int64_t done = 0;
  in_parallel(papers.size(), [&](std::size_t i) {
    papers[i]->marks = marker.mark(papers[i]->submission);
    const std::lock_guard lock(recording);
    ledger.add(papers[i]->key, papers[i]->marks);
    progress.update(++done);
  });
}

// Marking one student again must not cost the others their rows.
void require_rows_kept(const Papers& papers, const Paper& chosen, const fs::path& table) {
  if (!fs::exists(table)) return;
  const auto whose = [](const std::string& name, const std::string& id) {
    return gradus::csv_cell(name) + "," + id;
  };
  Strings kept = {whose("student", "id")};
  for (const Paper& paper : papers) {
    if (&paper != &chosen && paper.marks.empty()) continue;
    kept.push_back(whose(paper.student.name, paper.student.id));
  }
  const auto rows = gradus::split_csv(gradus::read_text(table), ',', table);
  const auto stays = [&](auto& row) {
    return is_one_of(whose(row.cells[0], row.cells.at(1)), kept);
  };
  if (std::all_of(rows.begin(), rows.end(), stays)) return;
  throw UsageError("the other marks in " + table.string() +
                   " are from another seed, other tests or other files.\nChoose another --out for "
                   "this student, or leave out --only to mark them all.");
}

void print_list(const std::string& heading, const Strings& lines) {
  if (!lines.empty()) fmt::print("\n{}\n{}", bold(heading), excerpt(lines, lines.size()));
}

void fill_in(Gradebook& gradebook, const Papers& papers, const Roster& roster, const fs::path& copy,
             Ledger& ledger) {
  Strings unplaced;
  for (const Paper& paper : papers) {
    if (gradebook.enter(paper.student, paper.score(), paper.points())) continue;
    unplaced.push_back(paper.student.label());
  }
  ledger.write(copy, gradebook.text());
  fmt::print("  to import  {}, in the column {}\n", copy.string(), printable(gradebook.column()));
  if (gradebook.replaced_marks() > 0) {
    fmt::print("             It replaces {} marks that were there.\n", gradebook.replaced_marks());
  }
  print_list("In the gradebook, with no submission:", gradebook.missing(roster.students));
  print_list("Not entered, since no one row of the gradebook is theirs alone:", unplaced);
}

int grade_command(const Course& checkout, const Arguments& arguments) {
  const Chapter& chapter = find_chapter(checkout, arguments.text("CH"));
  const Outputs outputs{arguments.text("--out")};
  if (lower_case(outputs.table.extension()) != ".csv") {
    throw UsageError("--out takes a file name that ends in .csv");
  }
  Ledger ledger(outputs.ledger);
  ledger.require_own(outputs.table);
  const auto seed = static_cast<std::uint64_t>(arguments.integer(
      "--seed", static_cast<std::int64_t>(ledger.seed().value_or(std::random_device()())), 0,
      largest_seed));
  std::optional<Gradebook> gradebook;
  if (arguments.has("--gradebook")) {
    gradebook.emplace(arguments.text("--gradebook"), arguments.text("--column"),
                      arguments.has("--encoding") ? arguments.text("--encoding") : "UTF-8");
    ledger.require_own(outputs.gradebook);
  } else if (arguments.has("--column") || arguments.has("--encoding")) {
    throw UsageError("--column and --encoding go with --gradebook");
  }
  const Sandbox sandbox = arguments.has("--no-sandbox") ? Sandbox::none : Sandbox::bubblewrap;
  require_sandbox(sandbox);
  const Course course = chosen_course(checkout, arguments, Hidden::included);
  const Exercises exercises = load_exercises(course, chapter);
  if (exercises.empty()) throw UsageError(chapter.name + " has no exercises");

  const TemporaryFolder scratch;
  const Roster roster = read_roster(
      {course, chapter, sandbox}, arguments.text("DIR"),
      {outputs.table, outputs.feedback, outputs.gradebook, outputs.ledger}, scratch.path());
  Papers papers;
  for (const Student& student : roster.students) papers.push_back({student});
  name_feedback_files(papers, outputs.feedback);
  Paper* chosen = arguments.has("--only") ? &find_paper(papers, arguments.text("--only")) : nullptr;
  const std::string conditions =
      fmt::format("{} {} {}", course_fingerprint(course, chapter), seed, static_cast<int>(sandbox));
  in_parallel(papers.size(), [&](std::size_t i) {
    Paper& paper = papers[i];
    ledger.require_own(paper.feedback_file);
    paper.submission = find_submission(course, chapter, sandbox, paper.student.files);
    paper.key = key_of(paper, conditions);
    paper.marks = ledger.find(paper.key).value_or(Marks());
  });

  std::vector<Paper*> waiting;
  for (Paper& paper : papers) {
    if (chosen != nullptr ? &paper == chosen : paper.marks.empty()) waiting.push_back(&paper);
  }
  if (chosen != nullptr) require_rows_kept(papers, *chosen, outputs.table);
  ledger.set_seed(seed);
  if (!waiting.empty()) mark_papers(Marker(course, chapter, seed, sandbox), waiting, ledger);
  if (chosen != nullptr) fmt::print("{}\n", feedback_text(*chosen, chapter));

  std::erase_if(papers, [](const Paper& paper) { return paper.marks.empty(); });
  for (const Paper& paper : papers)
    ledger.write(paper.feedback_file, feedback_text(paper, chapter));
  ledger.write(outputs.table, marks_table(papers, exercises, seed));
  fmt::print(
      "{}: {} marked now, {} unchanged, with the seed {}\n  marks      {}\n  feedback   {}/\n",
      chapter.name, waiting.size(), papers.size() - waiting.size(), seed, outputs.table.string(),
      outputs.feedback.string());
  if (gradebook) fill_in(*gradebook, papers, roster, outputs.gradebook, ledger);
  print_list("Scored 0 where a file could not be used. Mend these and run this again:",
             troubles_of(papers, exercises));
  print_list("Passed over, since they are in no student's folder:", roster.strays);
  return exit_done;
}

}  // namespace

Subcommands grading_commands() {
  return {{"grade",
           "Mark a class's submissions",
           {{"CH", "2, 02, broadcasting or 02-broadcasting", true},
            {"DIR", "A folder or zip for each student, or the zip from Canvas or Moodle", true},
            {"--out FILE.csv", "The marks. Feedback goes beside it", true},
            {"--gradebook EXPORT.csv", "Fill in a copy of this export from Canvas or Moodle"},
            {"--column NAME", "Its column to fill in, if there are several"},
            {"--encoding NAME", "What it was saved in, such as windows-1252, if not UTF-8"},
            {"--seed N", "For the tests' random cases; by default a secret one, kept for --out"},
            {"--only STUDENT", "Mark this name or id alone, afresh"},
            {"--no-sandbox", "Run students' code with all your rights"},
            private_option},
           grade_command}};
}

}  // namespace tutor
