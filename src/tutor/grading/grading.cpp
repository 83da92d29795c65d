// ./gradus grade: a class's submissions in, marks and feedback out.
#include <fmt/format.h>

#include <algorithm>
#include <gradus/progress.hpp>
#include <random>

#include "commands.hpp"
#include "copies.hpp"
#include "grading/adjustments.hpp"
#include "grading/intake.hpp"
#include "grading/outputs.hpp"
#include "grading/times.hpp"
#include "handout/private.hpp"
#include "marking/suspicion.hpp"
#include "parallel.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr std::int64_t largest_seed = 999'999'999'999'999;  // a spreadsheet keeps 15 digits

// These hold for every later run with the same --out, until they are given anew. Returns them.
Files recall_options(const Ledger& ledger, Arguments& arguments) {
  Files options = ledger.options();
  options.emplace("--seed", std::to_string(std::random_device()()));
  for (const char* name : {"--seed", "--private", "--late", "--due", "--oral"}) {
    if (arguments.has(name)) options[name] = arguments.text(name);
    if (options.contains(name)) arguments.given[name] = options[name];
  }
  if (!arguments.text("--private").empty())
    options["--private"] = fs::absolute(options["--private"]);
  return options;
}

Policy policy_of(const Assignment& assignment, const Arguments& arguments) {
  const Policy policy{assignment.points(),
                      static_cast<int>(arguments.integer("--oral", 0, 0, 10'000)),
                      static_cast<int>(arguments.integer("--late", 0, 0, 100)),
                      parse_time(arguments.text("--due"), "23:59:59")};
  if (policy.due != 0 || arguments.text("--due").empty()) return policy;
  throw UsageError("--due takes a time such as '2026-10-05 23:59', not '" +
                   arguments.text("--due") + "'");
}

// Of the tests, the reference, the points, and the tutor that marks.
std::string fingerprint_of_course(const Assignment& assignment) {
  Strings folders = {"src/support", "src/tutor"};
  for (const Chapter& used : assignment.course.chapters) {
    if (used.name <= assignment.chapters.back().name) folders.push_back("chapters/" + used.name);
  }
  Strings parts = {table_of_points(assignment.exercises)};
  for (const std::string& folder : folders) {
    for (const SentFile& file : files_in_folder(assignment.course.root / folder)) {
      if (!is_one_of(file.file.extension().string(), {".cpp", ".hpp", ".comp", ".glsl", ".yaml"}))
        continue;
      append(parts, {file.name, read_file(file.file)});
    }
  }
  return joint_fingerprint(parts);
}

void require_its_files(const Assignment& assignment, const Roster& roster) {
  for (const Delivery& delivery : roster.deliveries) {
    const Submission& sent = delivery.submission;
    if (!sent.sources.empty() || !sent.problems.empty() || !sent.unopened.empty()) return;
  }
  throw UsageError("no submission has a file of " + assignment.name() +
                   ". Is that the right chapter, and the right track?");
}

const Paper& find_paper(const Papers& papers, const std::string& wanted) {
  std::vector<const Paper*> found;
  Strings labels;
  for (const Paper& paper : papers) {
    if (paper.student.label() == wanted) return paper;
    if (!answers_to(paper.student, wanted)) continue;
    found.push_back(&paper);
    labels.push_back(paper.student.label());
  }
  if (found.size() == 1) return *found.front();
  if (!found.empty()) throw UsageError("give --only the id of one: " + join(labels, ", "));
  throw UsageError(fmt::format("no student is called '{}'. --only takes a name or an id, like '{}'",
                               wanted, papers.front().student.name));
}

// Work that is the same is marked once. Returns why, for each key that got no verdict.
Files mark_all(const Marker& marker, const std::map<std::string, const Submission*>& waiting,
               Ledger& ledger) {
  marker.try_solutions();
  const std::vector<std::pair<std::string, const Submission*>> jobs(waiting.begin(), waiting.end());
  gradus::Progress progress("Marking", std::ssize(jobs));
  std::mutex recording;
  std::int64_t done = 0;
  Files faults;
  in_parallel(jobs.size(), [&](std::size_t i) {
    Marks marks;
    std::string fault;
    try {
      marks = marker.mark(*jobs[i].second);
    } catch (const std::runtime_error& error) {
      fault = printable(error.what());
    }
    const std::lock_guard lock(recording);
    fault.empty() ? ledger.add(jobs[i].first, marks) : (void)faults.emplace(jobs[i].first, fault);
    progress.update(++done);
  });
  return faults;
}

void require_rows_kept(const Papers& papers, const fs::path& table, const std::string& otherwise) {
  if (!fs::exists(table) || Sheet(table, "UTF-8").rows.size() <= papers.size() + 1) return;
  throw UsageError("the other marks in " + table.string() + otherwise);
}

int grade_command(const Course& checkout, const Arguments& typed) {
  const Outputs outputs{typed.text("--out")};
  if (lower_case(outputs.table.extension()) != ".csv" || outputs.table == outputs.adjustments) {
    throw UsageError("--out takes a file name that ends in .csv, other than adjustments.csv");
  }
  Ledger ledger(outputs.ledger);
  for (const fs::path& file : {outputs.table, outputs.upload, outputs.page})
    ledger.require_own(file);
  if (!fs::exists(outputs.table) && ledger.options().empty()) {
    fmt::print("Starting {} afresh: no earlier marks or options apply.\n", outputs.table.string());
  }
  Arguments arguments = typed;
  Files options = recall_options(ledger, arguments);
  const auto seed = static_cast<std::uint64_t>(arguments.integer("--seed", 0, 0, largest_seed));
  const std::string encoding = arguments.has("--encoding") ? arguments.text("--encoding") : "UTF-8";
  std::optional<Gradebook> book;
  if (arguments.has("--gradebook")) {
    book.emplace(arguments.text("--gradebook"), arguments.text("--column"), encoding);
    ledger.require_own(outputs.gradebook);
  } else if (arguments.has("--column")) {
    throw UsageError("--column goes with --gradebook");
  }
  const Gradebook* gradebook = book ? &*book : nullptr;
  const Assignment assignment = chosen_assignment(checkout, arguments, Hidden::included);
  const std::string title = assignment.name() + (assignment.empty ? " --empty" : "");
  if (options.emplace("CH", title).first->second != title) {
    throw UsageError(outputs.table.string() + " has the marks of " + options["CH"] +
                     ". Choose another --out.");
  }
  const Isolation isolation =
      arguments.has("--no-sandbox") ? Isolation::none : Isolation::bubblewrap;
  const Sandbox sandbox(assignment, isolation);
  const Roster roster =
      read_roster(assignment, Unpacker(checkout, sandbox), arguments.text("DIR"),
                  {outputs.table, outputs.feedback, outputs.upload, outputs.page, outputs.work,
                   outputs.gradebook, outputs.ledger, outputs.adjustments});

  if (ledger.deliveries().empty()) require_its_files(assignment, roster);
  const Intake intake =
      take_in(roster.deliveries, ledger, assignment, gradebook, arguments.text("--only"));
  Results results{assignment, policy_of(assignment, arguments), papers_for(intake.deliveries)};
  Notices notices = {
      {"Passed over, since the ledger has a later or a more usable submission:",
       intake.passed_over},
      {"Completed with files of their earlier submission:", intake.completed},
      {"Came later, with no date. If they are late, say how late in adjustments.csv:",
       results.policy.late > 0 ? intake.undated : Strings()},
      {"Passed over, since they are in no student's folder:", roster.strays}};
  Papers& papers = results.papers;
  if (fs::exists(outputs.adjustments)) {
    // We wrote its headings in UTF-8, and an editor that keeps the mark has kept that.
    const bool as_written = read_file(outputs.adjustments).starts_with("\xEF\xBB\xBF");
    notices.emplace_back("In adjustments.csv, for nobody who has a submission:",
                         adjust(papers, Sheet(outputs.adjustments, as_written ? "UTF-8" : encoding),
                                assignment, results.policy, gradebook));
  }
  std::stable_sort(papers.begin(), papers.end(), [](const Paper& a, const Paper& b) {
    return lower_case(a.student.name) < lower_case(b.student.name);
  });

  const std::string conditions =
      fmt::format("{} {} {}", fingerprint_of_course(assignment), seed, static_cast<int>(isolation));
  const auto key_of = [&](const Paper& paper) {
    return paper.work == nullptr
               ? ""
               : joint_fingerprint({conditions, fingerprint(paper.work->submission)});
  };
  const auto is_unmarked = [&](const Paper& paper) {
    return paper.work != nullptr && ledger.find(key_of(paper)).empty();
  };
  std::map<std::string, const Submission*> waiting;
  if (arguments.has("--only")) {
    const Paper& chosen = find_paper(papers, arguments.text("--only"));
    if (chosen.work != nullptr) waiting[key_of(chosen)] = &chosen.work->submission;
    std::erase_if(papers, [&, label = chosen.student.label()](const Paper& paper) {
      return paper.student.label() != label && is_unmarked(paper);
    });
    require_rows_kept(papers, outputs.table,
                      " are from another seed, other tests or other files.\nChoose "
                      "another --out for this student, or leave out --only to mark them all.");
  } else if (ledger.deliveries().empty()) {
    require_rows_kept(
        papers, outputs.table,
        " are from an earlier release, which kept no copy of the work.\n"
        "Grade the whole class once more, and after that late work can come by itself.");
  }
  for (const Paper& paper : papers) {
    if (is_unmarked(paper)) waiting[key_of(paper)] = &paper.work->submission;
  }

  ledger.set_options(options);
  for (const auto& [label, delivery] : intake.deliveries) ledger.keep(delivery);
  const auto confine = [&](Command command) { return sandbox.confined(std::move(command)); };
  Files faults =
      waiting.empty() ? Files() : mark_all(Marker(assignment, seed, confine), waiting, ledger);
  std::size_t marked = 0;
  for (Paper& paper : papers) {
    const std::string key = key_of(paper);
    paper.marks = ledger.find(key);
    paper.fault = faults[key];
    if (paper.work != nullptr)
      paper.held = reason_to_hold(assignment, paper.work->submission.sources);
    marked += waiting.count(key);
  }
  if (arguments.has("--only"))
    fmt::print("{}\n", feedback_text(results, find_paper(papers, arguments.text("--only"))));
  fmt::print("{}: {} marked now, {} unchanged, with the seed {}\n", title, marked,
             papers.size() - marked, seed);
  for (const auto& [name, value] : options) {
    if (!typed.has(name) && name != "--seed" && !value.empty())
      fmt::print("  as before  {} {}\n", name, value);
  }
  write_outputs(outputs, results, seed, gradebook, notices, ledger);
  return exit_done;
}

}  // namespace

Subcommands grading_commands() {
  return {
      {"grade",
       "Mark a class's submissions",
       {{"CH", chapter_help, true},
        {"DIR", "A folder or zip for each student, or the zip from Canvas, Moodle or Gradescope",
         true},
        {"--out FILE.csv", "The marks. Feedback goes beside it, and so does adjustments.csv", true},
        {"--gradebook EXPORT.csv", "Make a file to import from this export of Canvas or Moodle"},
        {"--column NAME", "Its column to fill in, if there are several"},
        {"--encoding NAME", "What it was saved in, such as windows-1252, if not UTF-8"},
        {"--late PERCENT", "What each day that is begun late costs"},
        {"--due TIME", "The deadline, such as '2026-10-05 23:59', for work that has a time"},
        {"--oral POINTS", "What the oral questions in adjustments.csv add"},
        {"--seed N", "For the tests' random cases; by default a secret one"},
        {"--only STUDENT", "Mark this name or id alone, afresh"},
        {"--no-sandbox", "Run students' code with all your rights"},
        private_option,
        empty_option},
       grade_command}};
}

}  // namespace tutor
