// Filling in a copy of Canvas's gradebook export or Moodle's grading worksheet.
#pragma once

#include <gradus/csv_text.hpp>
#include <optional>

#include "grading/roster.hpp"

namespace tutor {

// For a spreadsheet: with a byte-order mark, without which Excel garbles accents.
std::string csv_file(const std::vector<Strings>& rows, char separator = ',');

class Gradebook {
 public:
  // `column` is all or part of a heading. If it is empty, there must be just one to choose.
  Gradebook(const fs::path& file, const std::string& column, const std::string& encoding);

  // Writes the score into the student's row, scaled to the column's maximum. Returns false unless
  // exactly one row is theirs, and nobody else has been entered in it.
  bool enter(const Student& student, double score, int points);
  // The names in the rows that are none of these students'.
  Strings missing(const std::vector<Student>& students) const;

  std::string column() const { return heading(column_); }
  int replaced_marks() const { return replaced_; }
  std::string text() const;

 private:
  struct Entry {
    std::size_t row;
    std::string id;
    std::string name;
    bool entered = false;
  };

  [[noreturn]] void refuse(std::size_t row, const std::string& cause) const;
  void add_entry(std::size_t row, const std::string& id, std::size_t names);
  std::string cell(std::size_t row, std::size_t column) const;
  std::string heading(std::size_t column) const { return cell(header_, column); }
  std::optional<std::size_t> find_heading(const std::string& name) const;
  void choose_column(const std::string& wanted, const std::vector<std::size_t>& usual);
  void read_maximum(std::size_t row, std::size_t column);
  void read_canvas(const std::string& column);
  void read_moodle(const std::string& column);
  std::vector<std::size_t> entries_of(const Student& student) const;

  std::string source_;
  char separator_;
  std::vector<gradus::CsvRow> rows_;
  std::size_t header_ = 0;
  std::size_t column_ = 0;
  double maximum_ = 0;
  bool decimal_comma_ = false;
  std::vector<Entry> entries_;
  int replaced_ = 0;
};

}  // namespace tutor
