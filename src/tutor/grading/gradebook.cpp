#include "grading/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <regex>

#include "status.hpp"

namespace tutor {
namespace {

// For comparing names: without case, or any kind of space.
std::string folded(const std::string& text) {
  std::string result = replaced(lower_case(text), "\u00A0", "");
  std::erase_if(result, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '_'; });
  return result;
}

bool matches(const std::string& text, const char* pattern) {
  return text.size() < 1000 && std::regex_match(text, std::regex(pattern));
}

}  // namespace

std::string csv_file(const std::vector<Strings>& rows, char separator) {
  std::string text = "\xEF\xBB\xBF";
  for (Strings row : rows) {
    for (std::string& cell : row) cell = gradus::csv_cell(cell, separator);
    text += join(row, {&separator, 1}) + "\r\n";
  }
  return text;
}

Gradebook::Gradebook(const fs::path& file, const std::string& column, const std::string& encoding)
    : source_(file) {
  try {
    const std::string text = gradus::read_text(file, encoding);
    separator_ = gradus::detect_separator(text);
    rows_ = gradus::split_csv(text, separator_, source_);
  } catch (const gradus::Error& error) {
    throw UsageError(error.what());
  }
  for (; header_ < rows_.size(); ++header_) {
    if (find_heading("Student") && find_heading("ID")) {
      read_canvas(column);
      return;
    }
    // Moodle's headings are in the teacher's language, and so is the word in "Participant 123".
    if (find_heading("Identifier") ||
        (header_ == 0 && !column.empty() && matches(cell(1, 0), R"(\D+\d+)"))) {
      read_moodle(column);
      return;
    }
  }
  throw UsageError(source_ +
                   " is neither Canvas's gradebook export, with the columns Student and ID, nor a "
                   "Moodle assignment's grading worksheet, with Identifier and Grade.\nFor a "
                   "worksheet in another language, name the grades' heading with --column.");
}

void Gradebook::refuse(std::size_t row, const std::string& cause) const {
  throw UsageError(fmt::format("{}:{}: {}", source_, rows_[row].line, printable(cause)));
}

void Gradebook::add_entry(std::size_t row, const std::string& id, std::size_t names) {
  for (std::size_t i = rows_[header_].cells.size(); i < rows_[row].cells.size(); ++i) {
    if (!cell(row, i).empty()) refuse(row, "there are more cells than headings. Export it again.");
  }
  entries_.push_back({row, id, cell(row, names)});
}

std::string Gradebook::cell(std::size_t row, std::size_t column) const {
  if (row >= rows_.size() || column >= rows_[row].cells.size()) return "";
  return trimmed(replaced(rows_[row].cells[column], "\u00A0", " "));
}

std::optional<std::size_t> Gradebook::find_heading(const std::string& name) const {
  for (std::size_t i = 0; i < rows_[header_].cells.size(); ++i) {
    if (folded(heading(i)) == folded(name)) return i;
  }
  return {};
}

void Gradebook::choose_column(const std::string& wanted, const std::vector<std::size_t>& usual) {
  std::vector<std::size_t> whole;
  std::vector<std::size_t> partly;
  Strings headings;
  for (const std::size_t i : usual) {
    headings.push_back(heading(i));
    if (contains(folded(heading(i)), folded(wanted))) partly.push_back(i);
    // Canvas puts the assignment's number after its name.
    const std::string name = heading(i).substr(0, heading(i).rfind('('));
    if (folded(name) == folded(wanted)) whole.push_back(i);
  }
  const std::vector<std::size_t>& found = whole.empty() ? partly : whole;
  if (usual.empty())
    throw UsageError(source_ + " has no assignment. Create it, then export again.");
  if (found.size() != 1) {
    throw UsageError(fmt::format("name one of these columns of {} with --column:\n{}", source_,
                                 "  " + trimmed(excerpt(headings, 50))));
  }
  column_ = found.front();
}

void Gradebook::read_maximum(std::size_t row, std::size_t column) {
  const std::string text = cell(row, column);
  // Both write two decimals at most, so 1,000 is a thousand to some and one to others.
  if (!matches(text, R"(\d{1,9}([.,]\d\d?)?)") || matches(text, "[0.,]*")) {
    refuse(row, fmt::format("the maximum for {} is '{}', and not a number like 10.00",
                            heading(column_), text));
  }
  decimal_comma_ = contains(text, ",");
  maximum_ = std::stod(replaced(text, ",", "."));
}

// Below the headings come a row on posting, perhaps, and then "Points Possible".
void Gradebook::read_canvas(const std::string& column) {
  std::vector<std::size_t> assignments;
  for (std::size_t i = 0; i < rows_[header_].cells.size(); ++i) {
    if (matches(heading(i), R"([^]*\(\d+\))")) assignments.push_back(i);
  }
  choose_column(column, assignments);
  const std::size_t names = *find_heading("Student");
  const std::size_t ids = *find_heading("ID");
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    if (folded(cell(row, names)) == "pointspossible") {
      read_maximum(row, column_);
    } else if (!cell(row, ids).empty()) {
      if (!matches(cell(row, ids), R"(\d+)"))
        refuse(row, "the ID '" + cell(row, ids) + "' is not a number");
      add_entry(row, cell(row, ids), names);
    }
  }
  if (maximum_ == 0)
    throw UsageError(source_ + " has lost its row 'Points Possible'. Export it again.");
}

void Gradebook::read_moodle(const std::string& column) {
  const std::size_t ids = find_heading("Identifier").value_or(0);
  const std::optional<std::size_t> grades = find_heading(column.empty() ? "Grade" : column);
  if (!grades) throw UsageError(source_ + " has no column " + (column.empty() ? "Grade" : column));
  column_ = *grades;
  // With blind marking there are no names.
  const std::size_t names =
      find_heading("Full name").value_or(find_heading("Identifier") ? ids : 1);
  for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
    const std::string identifier = cell(row, ids);
    const std::string id = identifier.substr(identifier.find_last_not_of("0123456789") + 1);
    if (id.empty()) continue;
    if (entries_.empty()) read_maximum(row, find_heading("Maximum Grade").value_or(column_ + 1));
    add_entry(row, id, names);
  }
  if (entries_.empty()) throw UsageError(source_ + " lists no participant");
}

std::vector<std::size_t> Gradebook::entries_of(const Student& student) const {
  // A plain folder may be named after any of these.
  std::vector<std::size_t> columns;
  for (const char* name : {"ID", "SIS User ID", "SIS Login ID", "Email address", "ID number"}) {
    if (student.id.empty() && find_heading(name)) columns.push_back(*find_heading(name));
  }
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Strings names = {folded(entries_[i].name)};
    for (const std::size_t column : columns) names.push_back(folded(cell(entries_[i].row, column)));
    std::erase(names, "");
    if (student.id.empty() ? is_one_of(folded(student.name), names)
                           : student.id == entries_[i].id) {
      found.push_back(i);
    }
  }
  return found;
}

bool Gradebook::enter(const Student& student, double score, int points) {
  const std::vector<std::size_t> found = entries_of(student);
  if (found.size() != 1 || entries_[found.front()].entered) return false;
  Entry& entry = entries_[found.front()];
  entry.entered = true;
  replaced_ += cell(entry.row, column_).empty() ? 0 : 1;
  Strings& cells = rows_[entry.row].cells;
  cells.resize(std::max(cells.size(), column_ + 1));
  const std::string mark = fmt::format("{:.2f}", score / points * maximum_);
  cells[column_] = decimal_comma_ ? replaced(mark, ".", ",") : mark;
  return true;
}

Strings Gradebook::missing(const std::vector<Student>& students) const {
  std::vector<bool> present(entries_.size());
  for (const Student& student : students) {
    for (const std::size_t i : entries_of(student)) present[i] = true;
  }
  Strings names;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!present[i]) names.push_back(printable(Student{entries_[i].name, entries_[i].id}.label()));
  }
  return names;
}

std::string Gradebook::text() const {
  std::vector<Strings> rows;
  for (const gradus::CsvRow& row : rows_) rows.push_back(row.cells);
  return csv_file(rows, separator_);
}

}  // namespace tutor
