// A spreadsheet, as a teacher or their platform saved it.
#pragma once

#include <gradus/csv_text.hpp>
#include <optional>

#include "files.hpp"
#include "strings.hpp"

namespace tutor {

// For comparing names: without case, or any kind of space.
std::string folded(const std::string& text);

// With a byte-order mark, without which Excel garbles accents. The cells come from csv_cell.
std::string csv_file(const std::vector<Strings>& rows, char separator = ',');

// "7.5" or "7,5".
std::optional<double> number_in(const std::string& text);

struct Sheet {
  // What cannot be read is a UsageError.
  Sheet(const fs::path& file, const std::string& encoding);

  // Without the spaces around it. One that is not there is empty.
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;
  std::optional<std::size_t> column_of(const std::string& heading) const;
  std::size_t width() const { return rows[header].cells.size(); }
  // Refuses a row that has more cells than there are headings.
  void require_fit(std::size_t row) const;
  [[noreturn]] void refuse(std::size_t row, const std::string& cause) const;

  std::string source;
  char separator;
  std::vector<gradus::CsvRow> rows;
  std::size_t header = 0;  // the row with the headings, which may have a title above it
};

}  // namespace tutor
