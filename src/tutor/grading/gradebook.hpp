// Canvas's gradebook export or Moodle's grading worksheet, and the file to import that is made of
// it.
#pragma once

#include "grading/roster.hpp"
#include "grading/sheet.hpp"

namespace tutor {

class Gradebook {
 public:
  struct Entry {
    std::size_t row;
    Student student;
    std::string mark;  // as it stands
  };

  // `column` is a heading, or whole words of one. If it is empty, there must be just one to choose.
  Gradebook(const fs::path& file, const std::string& column, const std::string& encoding);

  const std::vector<Entry>& entries() const { return entries_; }
  // The row that is the student's, unless there is any doubt.
  const Entry* entry_of(const Student& student) const;
  // Adds what only the gradebook knows: who is in the team, how late it was, and the students'
  // rows.
  void complete(Delivery& delivery) const;

  std::string column() const { return sheet_.cell(sheet_.header, column_); }
  bool takes_excuses() const { return is_canvas_; }
  // A share of the column's maximum, as the gradebook writes numbers.
  std::string scaled(double share) const;
  // Just these rows with these marks, and of Canvas's columns just those that say who is who.
  std::string to_import(const std::map<std::size_t, std::string>& marks) const;

 private:
  void choose_column(const std::string& wanted, const std::vector<std::size_t>& usual);
  void read_maximum(std::size_t row, std::size_t column);
  void add_entry(std::size_t row, const std::string& name, const std::string& id);
  void read_canvas(const std::string& column);
  void read_moodle(const std::string& column);

  Sheet sheet_;
  bool is_canvas_ = false;
  std::size_t column_ = 0;
  std::size_t maximum_row_ = 0;
  double maximum_ = 0;
  bool decimal_comma_ = false;
  std::vector<Entry> entries_;
};

}  // namespace tutor
