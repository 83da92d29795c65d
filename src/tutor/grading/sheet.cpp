#include "grading/sheet.hpp"

#include <fmt/format.h>

#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <regex>

#include "status.hpp"

namespace tutor {

std::string folded(const std::string& text) {
  std::string result = replaced(lower_case(text), "\u00A0", "");
  std::erase_if(result, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '_'; });
  return result;
}

std::string csv_file(const std::vector<Strings>& rows, char separator) {
  std::string text = "\xEF\xBB\xBF";
  for (const Strings& row : rows) text += join(row, {&separator, 1}) + "\r\n";
  return text;
}

std::optional<double> number_in(const std::string& text) {
  // 1,000 is a thousand to some and one to others. 100.000 is a hundred: nobody marks out of more.
  static const std::regex number(R"(\d{1,9}([.,](\d\d?|\d{4,9}))?|(0|[1-9]\d\d?)[.,]\d{3})");
  static const std::regex doubtful(R"([1-9][.,]000)");
  if (text.size() > 20 || !std::regex_match(text, number) || std::regex_match(text, doubtful))
    return {};
  return std::stod(replaced(text, ",", "."));
}

Sheet::Sheet(const fs::path& file, const std::string& encoding) : source(file) {
  try {
    const std::string text = gradus::read_text(file, encoding);
    separator = gradus::detect_separator(text);
    rows = gradus::split_csv(text, separator, source);
  } catch (const gradus::Error& error) {
    throw UsageError(error.what());
  }
}

std::string Sheet::cell(std::size_t row, std::optional<std::size_t> column) const {
  if (!column || row >= rows.size() || *column >= rows[row].cells.size()) return "";
  return trimmed(replaced(rows[row].cells[*column], "\u00A0", " "));
}

std::optional<std::size_t> Sheet::column_of(const std::string& heading) const {
  for (std::size_t i = 0; header < rows.size() && i < width(); ++i) {
    if (folded(cell(header, i)) == folded(heading)) return i;
  }
  return {};
}

void Sheet::require_fit(std::size_t row) const {
  for (std::size_t i = width(); i < rows[row].cells.size(); ++i) {
    if (!cell(row, i).empty()) refuse(row, "there are more cells than headings");
  }
}

void Sheet::refuse(std::size_t row, const std::string& cause) const {
  throw UsageError(fmt::format("{}:{}: {}", source, rows[row].line, printable(cause)));
}

}  // namespace tutor
