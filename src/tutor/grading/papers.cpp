#include "grading/papers.hpp"

#include <algorithm>
#include <cmath>

#include "grading/sheet.hpp"
#include "grading/times.hpp"

namespace tutor {
namespace {

bool are_one(const Student& a, const Student& b) {
  return a.label() == b.label() || (!a.row.empty() && !b.row.empty() && a.row[0] == b.row[0]);
}

void add_paper(Paper paper, Papers& papers) {
  for (auto other = papers.begin(); other != papers.end();) {
    const bool same = are_one(other->student, paper.student);
    if (same && replaces(*other->own, *paper.own)) return;
    if (same && replaces(*paper.own, *other->own)) {
      other = papers.erase(other);
      continue;
    }
    if (same) paper.doubtful = other->doubtful = true;
    ++other;
  }
  papers.push_back(paper);
}

}  // namespace

std::optional<double> Paper::score(const std::string& exercise) const {
  if (decided.marks.contains(exercise)) return decided.marks.at(exercise);
  for (const Mark& mark : marks) {
    if (mark.exercise == exercise) return mark.score;
  }
  return {};
}

double Paper::days_late(const Policy& policy) const {
  double days = work == nullptr ? 0 : std::max(work->days_late, work->flagged_late ? 1 : 0);
  if (work != nullptr && work->time != 0 && policy.due != 0) {
    days = static_cast<double>(work->time - policy.due) / day;
  }
  return std::max(0.0, std::ceil(decided.days_late.value_or(days) - decided.extension.value_or(0)));
}

std::string Paper::obstacle(const Policy& policy) const {
  if (decided.excused) return "excused";
  if (decided.marks.contains("")) return "";
  if (marks.empty()) return work == nullptr ? "no submission" : "not marked: " + fault;
  if (!held.empty() && !decided.released) return "held: " + held;
  return policy.oral > 0 && !decided.oral ? "no oral mark yet" : "";
}

std::optional<double> Paper::total(const Policy& policy) const {
  if (!obstacle(policy).empty()) return {};
  if (decided.marks.contains("")) return decided.marks.at("");
  double sum = 0;
  for (const Mark& mark : marks) sum += score(mark.exercise).value_or(0);
  sum *= std::max(0.0, 1 - days_late(policy) * policy.late / 100);
  return std::round(100 * (sum + decided.oral.value_or(0))) / 100;
}

Papers papers_for(const std::map<std::string, Delivery>& deliveries) {
  Papers papers;
  for (const auto& [label, delivery] : deliveries) {
    if (delivery.team.empty()) add_paper({delivery.from, &delivery, &delivery}, papers);
    for (const Student& member : delivery.team) add_paper({member, &delivery, &delivery}, papers);
  }
  return papers;
}

bool answers_to(const Student& student, const std::string& name) {
  Strings names = student.row;
  append(names, {student.label(), student.name, student.id, student.email});
  // The apostrophe is the one that keeps a name in our table from being a formula.
  const std::string wanted = folded(name.substr(name.starts_with('\'') ? 1 : 0));
  return !wanted.empty() && std::any_of(names.begin(), names.end(), [&](const std::string& other) {
    return folded(other) == wanted;
  });
}

void pair_up(Paper& a, Paper& b) {
  if (a.work == nullptr || (b.work != nullptr && replaces(*b.work, *a.work))) a.work = b.work;
  if (b.work == nullptr || replaces(*a.work, *b.work)) b.work = a.work;
  a.decided.partner = b.student.label();
  b.decided.partner = a.student.label();
}

}  // namespace tutor
