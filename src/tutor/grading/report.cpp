#include "grading/report.hpp"

#include <fmt/format.h>

#include <set>

#include "copies.hpp"
#include "grading/sheet.hpp"

namespace tutor {
namespace {

std::string figure(std::optional<double> number) {
  return number ? fmt::format("{:g}", *number) : "";
}

std::string days_in_words(double days) { return figure(days) + (days == 1 ? " day" : " days"); }

std::string exercises_text(const Paper& paper) {
  std::string text;
  for (const Mark& mark : paper.marks) {
    const bool by_hand = paper.decided.marks.contains(mark.exercise);
    text +=
        fmt::format("\n== {}: {} of {}{}\n{}", mark.exercise, figure(paper.score(mark.exercise)),
                    mark.points, by_hand ? ", set by your teacher" : "", mark.feedback);
  }
  return text;
}

}  // namespace

Strings Results::file_names() const {
  Strings names;
  std::set<std::string> taken;
  for (const Paper& paper : papers) {
    std::string name = printable(paper.student.name.substr(0, 150));
    if (!paper.student.id.empty()) name += "_" + printable(paper.student.id.substr(0, 50));
    for (char& c : name) c = contains("/\\:*?\"<>|\t\n", {&c, 1}) ? '_' : c;
    if (name.empty() || name.starts_with('.')) name.insert(0, "_");
    while (!taken.insert(replaced(lower_case(name), " ", "_")).second) name += '_';
    names.push_back(name);
  }
  return names;
}

Strings Results::notes_on(const Paper& paper) const {
  const Decisions& decided = paper.decided;
  Strings notes = {paper.obstacle(policy)};
  if (paper.doubtful) notes.emplace_back("another row may be the same student's");
  if (paper.work != paper.own) notes.push_back("the work of " + paper.work->from.label());
  if (paper.work == paper.own && !decided.partner.empty())
    notes.push_back("with " + decided.partner);
  if (decided.extension) notes.push_back("an extension of " + days_in_words(*decided.extension));
  for (const auto& [exercise, mark] : decided.marks) {
    notes.push_back((exercise.empty() ? "the total" : exercise) + " is set by hand");
  }
  if (paper.work != nullptr) append(notes, paper.work->submission.unopened);
  for (const Exercise& exercise : paper.work != nullptr ? assignment.exercises : Exercises()) {
    for (const std::string& reason : files_lacking(paper.work->submission, exercise)) {
      if (!is_one_of(reason, notes)) notes.push_back(reason);
    }
  }
  append(notes, decided.comments);
  std::erase(notes, "");
  for (std::string& note : notes) note = printable(note);
  return notes;
}

std::string feedback_text(const Results& results, const Paper& paper) {
  const Policy& policy = results.policy;
  const std::optional<double> total = paper.total(policy);
  std::string text = fmt::format(
      "{}\n{}: {}\n", paper.student.label(), results.assignment.name(),
      total ? fmt::format("{:g} of {} points", *total, policy.out_of()) : paper.obstacle(policy));
  if (paper.decided.marks.contains("")) {
    text += "Your teacher has set that mark.\n";
  } else if (const double days = paper.days_late(policy); days > 0 && policy.late > 0) {
    text += fmt::format("Late by {}, which costs {:g}% of the exercises' points.\n",
                        days_in_words(days), std::min(100.0, days * policy.late));
  }
  if (paper.decided.oral)
    text += fmt::format("Oral questions: {:g} of {}\n", *paper.decided.oral, policy.oral);
  for (const std::string& comment : paper.decided.comments)
    text += "\nFrom your teacher: " + comment + "\n";
  return text + exercises_text(paper);
}

std::string feedback_to_upload(const Results& results) {
  const Course& course = results.assignment.course;
  const TemporaryFolder all;
  for (const Paper& paper : results.papers) {
    if (paper.own == nullptr || paper.own->reply.empty()) continue;
    // A whole team reads this one, so it has nothing that was decided for a single member.
    const bool shared = !paper.own->team.empty();
    std::string text =
        shared ? paper.own->from.name + "\n" + exercises_text({{}, {}, {}, false, {}, paper.marks})
               : feedback_text(results, paper);
    // Canvas shows a file under the name that the student gave theirs, so a zip gets a zip.
    if (is_archive(paper.own->reply)) {
      const TemporaryFolder one;
      write_file(one.path() / "feedback.txt", text);
      text = zip_of(course, one.path());
    }
    write_file(all.path() / paper.own->reply, text);
  }
  return fs::is_empty(all.path()) ? "" : zip_of(course, all.path());
}

std::string marks_table(const Results& results, std::uint64_t seed) {
  const Policy& policy = results.policy;
  std::vector<Strings> rows = {{"student", "id"}};
  for (const Exercise& exercise : results.assignment.exercises) rows[0].push_back(exercise.name);
  if (policy.oral > 0) rows[0].emplace_back("oral");
  append(rows[0], {"total", "out of", "late", "seed", "notes"});
  for (const Paper& paper : results.papers) {
    Strings row = {paper.student.name, paper.student.id};
    for (const Exercise& exercise : results.assignment.exercises)
      row.push_back(figure(paper.score(exercise.name)));
    if (policy.oral > 0) row.push_back(figure(paper.decided.oral));
    const double days = paper.days_late(policy);
    const bool only_flagged =
        days > 0 && paper.work != nullptr && paper.work->flagged_late && !paper.decided.days_late;
    append(row, {paper.decided.excused ? "EX" : figure(paper.total(policy)),
                 std::to_string(policy.out_of()),
                 only_flagged ? "late"
                 : days > 0   ? days_in_words(days)
                              : "",
                 std::to_string(seed), join(results.notes_on(paper), "; ")});
    for (std::string& cell : row) cell = gradus::csv_cell(cell);
    rows.push_back(row);
  }
  return csv_file(rows);
}

Strings troubles_of(const Assignment& assignment, const Paper& paper) {
  if (paper.work == nullptr) return {};
  const Submission& submission = paper.work->submission;
  Strings found = submission.unopened;
  for (const auto& [file, problem] : submission.problems) found.push_back(problem);
  if (found.empty() && submission.sources.empty()) {
    found.push_back("no file of this chapter: " + files_lacking({}, assignment.exercises[0])[0]);
  }
  return found;
}

}  // namespace tutor
