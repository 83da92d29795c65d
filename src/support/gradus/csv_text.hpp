// CSV as rows of cells. What the cells mean is the caller's business. It is built only with libcsv.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gradus {

/// One row of a file.
struct CsvRow {
  std::size_t line;  // where it starts, from 1
  std::vector<std::string> cells;
};

/// The one of tab, semicolon, comma and bar that gives the most rows one width, or that Excel's
/// "sep=;" names. A tie goes to the earlier, so that "1,5;2,5" is two numbers. If none occurs,
/// comma.
char detect_separator(std::string_view text);

/// Splits text with LF line ends, as read_text gives it. A cell in double quotes may hold
/// separators, line ends and doubled quotes; any other loses the spaces around it. Empty lines and
/// a "sep=;" line are left out, and rows may differ in width. Faulty quotes are a FileError that
/// names `source` and the line.
std::vector<CsvRow> split_csv(std::string_view text, char separator, const std::string& source);

/// `text` as a cell, in quotes if need be. Where a spreadsheet would take it for a formula, as it
/// would =1+1 but not -1.5, an apostrophe goes first.
std::string csv_cell(std::string_view text, char separator = ',');

}  // namespace gradus
