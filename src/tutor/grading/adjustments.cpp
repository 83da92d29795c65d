#include "grading/adjustments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "status.hpp"

namespace tutor {
namespace {

const Strings adjustment_headings = {"assignment", "student",   "exercise", "mark",    "oral",
                                     "late",       "extension", "partner",  "release", "comment"};

class Adjuster {
 public:
  Adjuster(Papers& papers, const Sheet& sheet, const Assignment& assignment, const Policy& policy,
           const Gradebook* gradebook)
      : papers_(papers),
        sheet_(sheet),
        assignment_(assignment),
        policy_(policy),
        gradebook_(gradebook) {}

  // A row whose student has no paper is left for later, unless it gives them one.
  bool apply(std::size_t row) {
    row_ = row;
    sheet_.require_fit(row);
    if (!is_for_this_assignment()) return true;
    const bool needs_paper = !(cell("mark") + cell("oral") + cell("partner")).empty();
    const std::optional<std::size_t> found = find("student", needs_paper);
    if (!found) return false;
    if (const auto partner = cell("partner").empty() ? std::nullopt : find("partner", true)) {
      pairs.emplace_back(*found, *partner);
    }
    decide(papers_[*found].decided);
    return true;
  }

  std::vector<std::pair<std::size_t, std::size_t>> pairs;

 private:
  std::string cell(const std::string& heading) const {
    return sheet_.cell(row_, sheet_.column_of(heading));
  }

  bool is_for_this_assignment() const {
    if (trimmed(join(sheet_.rows[row_].cells, "")).empty()) return false;
    if (folded(cell("assignment")) == "all") {
      if ((cell("mark") + cell("oral") + cell("late") + cell("release")).empty()) return true;
      sheet_.refuse(row_, "only an extension, a partner or a comment can be for all assignments");
    }
    try {
      const Chapters chapters = select_chapters(assignment_.course, lower_case(cell("assignment")));
      return Assignment{assignment_.course, chapters}.name() == assignment_.name();
    } catch (const UsageError&) {
      sheet_.refuse(
          row_, fmt::format("the assignment '{}' is not a chapter, a range or all. This one is {}",
                            cell("assignment"), assignment_.name()));
    }
  }

  std::optional<std::size_t> find(const std::string& heading, bool make) {
    const std::string name = cell(heading);
    if (name.empty()) sheet_.refuse(row_, "there is no student in this row");
    // The gradebook knows of namesakes who have handed nothing in.
    Strings labels;
    Student student{printable(name)};
    for (const Gradebook::Entry& entry :
         gradebook_ != nullptr ? gradebook_->entries() : std::vector<Gradebook::Entry>()) {
      if (answers_to(entry.student, name)) labels.push_back((student = entry.student).label());
    }
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < papers_.size(); ++i) {
      const Student& other = papers_[i].student;
      if (answers_to(other, name) || (!student.row.empty() && other.row == student.row))
        found.push_back(i);
    }
    if (found.size() > 1) labels.clear();
    for (const std::size_t i : found.size() > 1 ? found : std::vector<std::size_t>())
      labels.push_back(papers_[i].student.label());
    if (labels.size() > 1)
      sheet_.refuse(row_,
                    "'" + name + "' could be " + join(labels, " or ") + ". Write one of those");
    if (found.empty() && make && gradebook_ != nullptr && labels.empty()) {
      sheet_.refuse(row_, "nobody in the gradebook is called '" + name + "'. Write their id");
    }
    if (found.empty() && make) papers_.push_back({student});
    return !found.empty() ? std::optional(found.front())
           : make         ? std::optional(papers_.size() - 1)
                          : std::nullopt;
  }

  void read_number(const std::string& heading, double most, std::optional<double>& place) const {
    if (cell(heading).empty()) return;
    const std::optional<double> number = number_in(cell(heading));
    if (!number || *number > most) {
      sheet_.refuse(row_, fmt::format("'{}' under {} is not a number from 0 to {:g}", cell(heading),
                                      heading, most));
    }
    if (place && place != number)
      sheet_.refuse(row_, "an earlier row gives this student another " + heading);
    place = number;
  }

  void decide(Decisions& decided) const {
    std::string exercise;
    int most = policy_.out_of();
    for (const Exercise& other : assignment_.exercises) {
      if (!is_one_of(folded(cell("exercise")), {folded(other.name), folded(other.id())})) continue;
      exercise = other.name;
      most = other.points;
    }
    if (exercise.empty() && !cell("exercise").empty()) {
      sheet_.refuse(row_, "this assignment has no exercise '" + cell("exercise") + "'");
    }
    if (exercise.empty() && is_one_of(folded(cell("mark")), {"ex", "excused"})) {
      decided.excused = true;
    } else {
      std::optional<double> mark;
      if (decided.marks.contains(exercise)) mark = decided.marks[exercise];
      read_number("mark", most, mark);
      if (mark) decided.marks[exercise] = *mark;
    }
    if (policy_.oral == 0 && !cell("oral").empty())
      sheet_.refuse(row_, "say what the oral questions are worth, with --oral POINTS");
    read_number("oral", policy_.oral, decided.oral);
    read_number("late", 999, decided.days_late);
    read_number("extension", 999, decided.extension);
    if (!is_one_of(folded(cell("release")), {"", "yes", "no", "true", "false"}))
      sheet_.refuse(row_, "release is yes or no");
    decided.released = decided.released || is_one_of(folded(cell("release")), {"yes", "true"});
    if (!cell("comment").empty()) {
      decided.comments.push_back((exercise.empty() ? "" : exercise + ": ") +
                                 printable(cell("comment")));
    }
  }

  Papers& papers_;
  const Sheet& sheet_;
  const Assignment& assignment_;
  const Policy& policy_;
  const Gradebook* gradebook_;
  std::size_t row_ = 0;
};

}  // namespace

std::string empty_adjustments() { return csv_file({adjustment_headings}); }

Strings adjust(Papers& papers, Sheet sheet, const Assignment& assignment, const Policy& policy,
               const Gradebook* gradebook) {
  while (sheet.header < sheet.rows.size() && !sheet.column_of("student")) ++sheet.header;
  if (!sheet.column_of("assignment")) {
    throw UsageError(sheet.source + " needs the columns assignment and student. The others are " +
                     join({adjustment_headings.begin() + 2, adjustment_headings.end()}, ", "));
  }
  for (std::size_t i = 0; i < sheet.width(); ++i) {
    const std::string heading = folded(sheet.cell(sheet.header, i));
    if (heading.empty() ||
        (is_one_of(heading, adjustment_headings) && sheet.column_of(heading) == i))
      continue;
    sheet.refuse(sheet.header, "'" + sheet.cell(sheet.header, i) +
                                   "' is there twice, or is none of " +
                                   join(adjustment_headings, ", "));
  }

  Adjuster adjuster(papers, sheet, assignment, policy, gradebook);
  std::vector<std::size_t> later;
  for (std::size_t row = sheet.header + 1; row < sheet.rows.size(); ++row) {
    if (!adjuster.apply(row)) later.push_back(row);
  }
  Strings unused;
  for (const std::size_t row : later) {
    if (adjuster.apply(row)) continue;
    unused.push_back(fmt::format("line {}: {}", sheet.rows[row].line,
                                 printable(sheet.cell(row, sheet.column_of("student")))));
  }
  // Once for each pair, so that the work gets all the way round a larger team.
  for (std::size_t round = 0; round < adjuster.pairs.size(); ++round) {
    for (const auto& [a, b] : adjuster.pairs) pair_up(papers[a], papers[b]);
  }
  return unused;
}

}  // namespace tutor
