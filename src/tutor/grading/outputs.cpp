#include "grading/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grading/adjustments.hpp"
#include "grading/likeness.hpp"

namespace tutor {
namespace {

Notices notices_of(const Results& results) {
  Strings blank;
  Strings troubles;
  Strings late;
  for (const Paper& paper : results.papers) {
    const std::string who = paper.student.label() + ": ";
    const std::string obstacle = paper.obstacle(results.policy);
    if (!obstacle.empty() && !paper.decided.excused) blank.push_back(who + obstacle);
    if (obstacle.empty() && paper.work == nullptr)
      troubles.push_back(who + "has a mark by hand, and no submission");
    for (const std::string& trouble : troubles_of(results.assignment, paper))
      troubles.push_back(who + printable(trouble));
    if (results.policy.late > 0 && paper.work != nullptr && paper.work->flagged_late &&
        !paper.decided.days_late) {
      late.push_back(paper.student.label());
    }
  }
  return {{"Left blank. Settle these in adjustments.csv, or run this again:", blank},
          {"Scored 0 where a file could not be used. Mend these and run this again:", troubles},
          {"Taken to be one day late, since Canvas does not say how many:", late}};
}

// The file to import. A mark that is in the gradebook stays, unless it was we who put it there.
std::string fill_in(const Gradebook& gradebook, const Results& results, Ledger& ledger,
                    Notices& notices) {
  const auto as_entered = [](const Gradebook::Entry& entry, const std::string& mark) {
    const std::optional<double> number = number_in(mark);
    return entry.student.id + " " + (number ? fmt::format("{:.2f}", *number) : mark);
  };
  std::map<std::size_t, std::string> marks;
  Strings absent;
  Strings kept;
  Strings unplaced;
  for (const Paper& paper : results.papers) {
    if (paper.decided.excused && paper.student.row.empty()) continue;
    if (paper.student.row.empty() || paper.doubtful) unplaced.push_back(paper.student.label());
  }
  for (const Gradebook::Entry& entry : gradebook.entries()) {
    const auto paper =
        std::find_if(results.papers.begin(), results.papers.end(),
                     [&](const Paper& other) { return other.student.row == entry.student.row; });
    if (paper == results.papers.end()) absent.push_back(entry.student.label());
    if (paper == results.papers.end() || paper->doubtful) continue;
    const std::optional<double> total = paper->total(results.policy);
    if (!total && !(paper->decided.excused && gradebook.takes_excuses())) continue;
    const std::string mark = total ? gradebook.scaled(*total / results.policy.out_of()) : "EX";
    const std::string before = as_entered(entry, entry.mark);
    if (!entry.mark.empty() && before != as_entered(entry, mark) && !ledger.has_entered(before)) {
      kept.push_back(fmt::format("{}: {}, and not our {}", entry.student.label(),
                                 printable(entry.mark), mark));
      continue;
    }
    marks[entry.row] = mark;
    ledger.note_entered(as_entered(entry, mark));
  }
  notices.emplace_back(
      "Kept as the gradebook has them. To replace one, empty its cell in the export:", kept);
  notices.emplace_back("In the gradebook, with no submission:", absent);
  notices.emplace_back(
      "Not entered, since no one row of the gradebook is theirs alone. Name their work by id:",
      unplaced);
  return gradebook.to_import(marks);
}

}  // namespace

void write_outputs(const Outputs& outputs, const Results& results, std::uint64_t seed,
                   const Gradebook* gradebook, Notices notices, Ledger& ledger) {
  const auto say = [](const char* what, const fs::path& file, const std::string& more = "") {
    fmt::print("  {:<11}{}{}\n", what, file.string(), more);
  };
  const Notices own = notices_of(results);
  notices.insert(notices.begin(), own.begin(), own.end());
  Files feedback;
  const Strings names = results.file_names();
  for (std::size_t i = 0; i < names.size(); ++i)
    feedback[names[i] + ".txt"] = feedback_text(results, results.papers[i]);
  ledger.write_folder(outputs.feedback, feedback);
  ledger.write_folder(outputs.work, files_to_compare(results));
  ledger.write(outputs.table, marks_table(results, seed));
  say("marks", outputs.table);
  say("feedback", outputs.feedback, "/");
  if (const std::string zip = feedback_to_upload(results); !zip.empty()) {
    ledger.write(outputs.upload, zip);
    say("to upload", outputs.upload);
  }
  if (gradebook != nullptr) {
    ledger.write(outputs.gradebook, fill_in(*gradebook, results, ledger, notices));
    say("to import", outputs.gradebook, ", for the column " + printable(gradebook->column()));
  } else if (fs::exists(outputs.gradebook)) {
    say("old", outputs.gradebook, " is from an earlier run. Give --gradebook to renew it.");
  }
  ledger.write(outputs.page, class_page(results, notices, outputs.work.filename()));
  say("the class", outputs.page);
  if (!fs::exists(fs::symlink_status(outputs.adjustments)))
    write_file(outputs.adjustments, empty_adjustments());
  say("yours", outputs.adjustments, ", for marks by hand, extensions, partners and comments");
  for (const auto& [heading, lines] : notices) {
    if (!lines.empty()) fmt::print("\n{}\n{}", bold(heading), excerpt(lines, lines.size()));
  }
}

}  // namespace tutor
