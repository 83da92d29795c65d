#include "grading/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "grading/times.hpp"
#include "status.hpp"

namespace tutor {
namespace {

bool matches(const std::string& text, const char* pattern) {
  return text.size() < 1000 && std::regex_match(text, std::regex(pattern));
}

// "Week 1: arrays" as " week 1 arrays ".
std::string as_words(std::string text) {
  for (char& c : text) c = std::ispunct(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
  for (text = " " + lower_case(text) + " "; contains(text, "  ");) text = replaced(text, "  ", " ");
  return text;
}

// A download may have run a name's words together, reordered them, or respelt their accents. So the
// plain letters of each word must be there in their order; a word with none must be there whole.
bool names_agree(const std::string& in_gradebook, const std::string& in_download) {
  const std::string name = lower_case(in_download);
  for (std::string word : lines_of(replaced(trimmed(as_words(in_gradebook)), " ", "\n"))) {
    if (contains(name, word) || matches(word, R"(\d+)")) continue;
    std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
    std::size_t at = 0;
    for (const char c : word) at = at == std::string::npos ? at : name.find(c, at);
    if (word.empty() || at == std::string::npos) return false;
  }
  return true;
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const std::string& column, const std::string& encoding)
    : sheet_(file, encoding) {
  for (; sheet_.header < sheet_.rows.size(); ++sheet_.header) {
    is_canvas_ =
        (sheet_.column_of("Student") || sheet_.column_of("LastName")) && sheet_.column_of("ID");
    // Moodle's headings are in the teacher's language, and so is the word in "Participant 123".
    const bool is_moodle =
        sheet_.column_of("Identifier") ||
        (sheet_.header == 0 && !column.empty() && matches(sheet_.cell(1, 0), R"(\D+\d+)"));
    if (!is_canvas_ && !is_moodle) continue;
    is_canvas_ ? read_canvas(column) : read_moodle(column);
    return;
  }
  throw UsageError(sheet_.source +
                   " is neither Canvas's gradebook export, with the columns Student and ID, nor a "
                   "Moodle assignment's grading worksheet, with Identifier and Grade.\nFor a "
                   "worksheet in another language, name the grades' heading with --column.");
}

void Gradebook::choose_column(const std::string& wanted, const std::vector<std::size_t>& usual) {
  if (usual.empty())
    throw UsageError(sheet_.source + " has no assignment. Create it, then export again.");
  std::vector<std::size_t> whole;
  std::vector<std::size_t> partly;
  Strings headings;
  for (const std::size_t i : usual) {
    const std::string& heading = headings.emplace_back(sheet_.cell(sheet_.header, i));
    // Canvas puts the assignment's number after its name.
    if (folded(heading.substr(0, heading.rfind('('))) == folded(wanted)) whole.push_back(i);
    // "Week 1" is no part of "Week 10", nor of "Week 1.5".
    const auto words = [](const std::string& text) {
      return as_words(
          std::regex_replace(text.substr(0, 500), std::regex(R"((\d)[.-](?=\d))"), "$1x"));
    };
    if (contains(words(heading), words(wanted))) partly.push_back(i);
  }
  const std::vector<std::size_t>& found = whole.empty() ? partly : whole;
  if (found.size() != 1) {
    throw UsageError(fmt::format("name one of these columns of {} with --column:\n  {}",
                                 sheet_.source, trimmed(excerpt(headings, 50))));
  }
  column_ = found.front();
}

void Gradebook::read_maximum(std::size_t row, std::size_t column) {
  const std::string text = sheet_.cell(row, column);
  maximum_ = number_in(text).value_or(0);
  if (maximum_ == 0) {
    sheet_.refuse(row, fmt::format("the maximum for {} is '{}', and not a number like 10.00",
                                   this->column(), text));
  }
  maximum_row_ = row;
  decimal_comma_ = contains(text, ",");
}

void Gradebook::add_entry(std::size_t row, const std::string& name, const std::string& id) {
  sheet_.require_fit(row);
  Student student{printable(name), id, "", {id, name}};
  for (const char* heading : {"SIS User ID", "SIS Login ID", "Email address", "ID number"}) {
    student.row.push_back(sheet_.cell(row, sheet_.column_of(heading)));
  }
  if (const std::size_t comma = name.find(", "); comma != std::string::npos) {
    student.row.push_back(name.substr(comma + 2) + " " + name.substr(0, comma));
  }
  std::erase(student.row, "");
  entries_.push_back({row, student, sheet_.cell(row, column_)});
}

// Below the headings come a row on posting, perhaps, and then "Points Possible".
void Gradebook::read_canvas(const std::string& column) {
  std::vector<std::size_t> assignments;
  for (std::size_t i = 0; i < sheet_.width(); ++i) {
    if (matches(sheet_.cell(sheet_.header, i), R"([^]*\(\d+\))")) assignments.push_back(i);
  }
  choose_column(column, assignments);
  for (std::size_t row = sheet_.header + 1; row < sheet_.rows.size(); ++row) {
    const auto cell = [&](const char* heading) {
      return sheet_.cell(row, sheet_.column_of(heading));
    };
    const std::string name = cell("Student") + cell("LastName");
    if (folded(name) == "pointspossible") {
      read_maximum(row, column_);
    } else if (!cell("ID").empty()) {
      if (!matches(cell("ID"), R"(\d+)"))
        sheet_.refuse(row, "the ID '" + cell("ID") + "' is not a number");
      add_entry(row, name + (cell("FirstName").empty() ? "" : ", " + cell("FirstName")),
                cell("ID"));
    }
  }
  if (maximum_ == 0)
    throw UsageError(sheet_.source + " has lost its row 'Points Possible'. Export it again.");
}

void Gradebook::read_moodle(const std::string& column) {
  const std::string heading = column.empty() ? "Grade" : column;
  const std::optional<std::size_t> grades = sheet_.column_of(heading);
  if (!grades) throw UsageError(sheet_.source + " has no column " + heading);
  column_ = *grades;
  const std::optional<std::size_t> ids = sheet_.column_of("Identifier");
  const std::size_t names =
      sheet_.column_of("Full name").value_or(ids.value_or(1));  // blind marking has none
  for (std::size_t row = sheet_.header + 1; row < sheet_.rows.size(); ++row) {
    const std::string identifier = sheet_.cell(row, ids.value_or(0));
    const std::string id = identifier.substr(identifier.find_last_not_of("0123456789") + 1);
    if (id.empty()) continue;
    if (entries_.empty())
      read_maximum(row, sheet_.column_of("Maximum Grade").value_or(column_ + 1));
    add_entry(row, sheet_.cell(row, names), id);
  }
  if (entries_.empty()) throw UsageError(sheet_.source + " lists no participant");
}

const Gradebook::Entry* Gradebook::entry_of(const Student& student) const {
  const Entry* found = nullptr;
  const std::string key = folded(student.id.empty() ? student.name : student.id);
  for (const Entry& entry : entries_) {
    const auto has = [&](const std::string& wanted) {
      return std::any_of(entry.student.row.begin(), entry.student.row.end(),
                         [&](const std::string& name) { return folded(name) == wanted; });
    };
    // A number alone proves nothing: it may be a group's, or a year.
    const bool fits =
        has(key) && (student.id.empty() || names_agree(entry.student.name, student.name));
    if (!fits && (student.email.empty() || !has(folded(student.email)))) continue;
    if (found != nullptr) return nullptr;
    found = &entry;
  }
  return found;
}

void Gradebook::complete(Delivery& delivery) const {
  if (!is_canvas_ && contains(delivery.reply, "_assignsubmission_")) {
    // In another language, any column between the name and the grade may be the group's.
    const bool english = sheet_.column_of("Identifier").has_value();
    delivery.team.clear();
    for (const Entry& entry : entries_) {
      for (std::size_t i = 2; i < column_; ++i) {
        if (english && i != sheet_.column_of("Group")) continue;
        if (folded(sheet_.cell(entry.row, i)) == folded(delivery.from.name))
          delivery.team.push_back(entry.student);
      }
    }
  }
  const auto place = [&](Student& student) {
    const Entry* entry = entry_of(student);
    student.row = entry == nullptr ? Strings() : entry->student.row;
    if (entry == nullptr || is_canvas_) return;
    delivery.days_late = days_late_in(sheet_.cell(entry->row, sheet_.column_of("Status")));
  };
  if (delivery.team.empty()) place(delivery.from);
  for (Student& member : delivery.team) place(member);
}

std::string Gradebook::scaled(double share) const {
  return replaced(fmt::format("{:.2f}", share * maximum_), ".", decimal_comma_ ? "," : ".");
}

std::string Gradebook::to_import(const std::map<std::size_t, std::string>& marks) const {
  std::vector<std::size_t> chosen = {sheet_.header};
  if (is_canvas_) chosen.push_back(maximum_row_);
  for (const auto& [row, mark] : marks) chosen.push_back(row);
  const Strings identity = {"student",    "lastname",      "firstname",   "id",     "sisuserid",
                            "sisloginid", "integrationid", "rootaccount", "section"};
  std::vector<Strings> rows;
  for (const std::size_t row : chosen) {
    Strings& cells = rows.emplace_back();
    for (std::size_t i = 0; i < sheet_.width(); ++i) {
      const std::string heading = folded(sheet_.cell(sheet_.header, i));
      if (is_canvas_ && i != column_ && !is_one_of(heading, identity)) continue;
      const Strings& given = sheet_.rows[row].cells;
      std::string text = i < given.size() ? given[i] : "";
      if (i == column_ && marks.contains(row)) text = marks.at(row);
      // Moodle reads its last column back. That is the teacher's own comment, and must not change.
      const bool is_comment = !is_canvas_ && (heading == "feedbackcomments" ||
                                              (i + 1 == sheet_.width() && heading != "onlinetext"));
      cells.push_back(is_comment ? "\"" + replaced(text, "\"", "\"\"") + "\""
                                 : gradus::csv_cell(text, sheet_.separator));
    }
  }
  return csv_file(rows, sheet_.separator);
}

}  // namespace tutor
