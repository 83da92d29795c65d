// Finding the table in a file: where it starts, how wide it is, and what its columns are called.
#include <algorithm>
#include <cmath>
#include <gradus/csv_cells.hpp>
#include <gradus/csv_text.hpp>
#include <gradus/text.hpp>
#include <map>
#include <set>
#include <span>

namespace gradus {
namespace {

using CsvRows = std::span<const CsvRow>;

bool is_number_cell(const std::string& cell) { return detail::read_number(cell).is_number(); }

bool has_number(const CsvRow& row) {
  return std::any_of(row.cells.begin(), row.cells.end(), is_number_cell);
}

bool is_filled(const std::string& cell) { return !cell.empty(); }

// How many cells there are up to the last that is not empty.
size_t used_width(const CsvRow& row) {
  size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) --width;
  return width;
}

// The width that the most rows use. A tie goes to the larger.
size_t usual_width(CsvRows rows) {
  std::map<size_t, size_t> counts;
  for (const CsvRow& row : rows) ++counts[used_width(row)];
  const auto rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(counts.rbegin(), counts.rend(), rarer)->first;
}

// Whether the row counts upwards, as the names 0, 1, 2 and 2019, 2020, 2021 do.
bool counts_upwards(const CsvRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row.cells) {
    if (const auto number = detail::read_number(cell).with_point) numbers.push_back(*number);
  }
  const auto breaks = [](double a, double b) { return b != a + 1; };
  return numbers.size() > 1 &&
         std::adjacent_find(numbers.begin(), numbers.end(), breaks) == numbers.end();
}

// Whether the first row is unlike the rest in a way that a header would be.
bool first_row_stands_out(CsvRows rows) {
  if (rows.size() < 2) return false;
  if (has_number(rows[0]) && !has_number(rows[1])) return true;
  if (counts_upwards(rows[0]) && !counts_upwards(rows[1])) return true;
  const auto is_narrower = [](auto& a, auto& b) { return a.cells.size() < b.cells.size(); };
  const size_t width = std::min_element(rows.begin(), rows.end(), is_narrower)->cells.size();
  for (size_t i = 0; i < width; ++i) {
    const std::string& top = rows[0].cells[i];
    if (top.empty() || is_number_cell(top)) continue;
    if (is_number_cell(rows[1].cells[i])) return true;
    std::set<std::string_view> beneath;
    for (size_t row = 1; row < rows.size(); ++row) beneath.insert(rows[row].cells[i]);
    if (!beneath.contains(top) && beneath.size() * 4 < rows.size()) return true;
  }
  return false;
}

// How many rows stand above the table. Only what is surely a title is left out.
size_t count_titles(CsvRows rows, char separator, const CsvOptions& options,
                    const std::string& source) {
  const size_t width = usual_width(rows);
  const auto leading = [&](const auto& test) -> size_t {
    return std::find_if_not(rows.begin(), rows.end() - 1, test) - rows.begin();
  };
  const auto follows_blank = [&](size_t i) { return rows[i].line > rows[i - 1].line + 1; };
  const auto is_header = [&](size_t i) {
    if (options.header == CsvHeader::no || has_number(rows[i])) return false;
    return first_row_stands_out(rows.subspan(i));
  };
  const size_t block = leading([&](const CsvRow& row) { return used_width(row) < width; });
  if (block > 0 && follows_blank(block) && is_header(block)) return block;

  const auto is_remark = [&](const CsvRow& row) { return row.cells[0].starts_with("# "); };
  const auto is_short = [&](const CsvRow& row) { return row.cells.size() < width; };
  const size_t count = leading([&](const CsvRow& row) {
    if (is_short(row) || options.header == CsvHeader::no) return is_short(row);
    if (is_remark(row)) return used_width(row) != width || !has_number(*(&row + 1));
    return used_width(row) < width &&
           std::count_if(row.cells.begin(), row.cells.end(), is_filled) == 1;
  });
  if (count == 0 || is_header(count)) return count;
  const bool cannot_be_rows = leading(is_short) == count;
  if (cannot_be_rows && options.separator != 0) return count;
  // Beneath "x,y", the row 1,5,2,5 may be two numbers.
  const bool may_be_header =
      separator == ',' && has_number(rows[count]) && 2 * used_width(rows[count - 1]) >= width;
  const bool is_set_apart = follows_blank(count) || (cannot_be_rows && leading(is_remark) >= count);
  if (is_set_apart && !may_be_header) return count;
  throw FileError(
      "cannot read {}: row {} may be a title, or part of the table. Set the option skip to {} if "
      "the table starts at row {}, or else to 0. If the file is one column, set separator to a "
      "character that is not in it. Otherwise, a cell that holds the separator needs quotes",
      source, rows[0].line, rows[count].line - 1, rows[count].line);
}

// Whether each cell of the first row comes again in its column.
bool first_row_recurs(CsvRows rows) {
  for (size_t i = 0; i < used_width(rows[0]); ++i) {
    const auto repeats = [&](const CsvRow& row) { return row.cells[i] == rows[0].cells[i]; };
    if (std::none_of(rows.begin() + 1, rows.end(), repeats)) return false;
  }
  return true;
}

// Removes the header, if there is one, and returns it.
std::vector<std::string> take_header(std::vector<CsvRow>& rows, CsvHeader choice,
                                     const std::string& source) {
  if (choice == CsvHeader::no) return {};
  const CsvRow top = rows[0];
  const bool is_text = !has_number(top);
  const auto fits_numbers = [&](const CsvRow& row) {
    return has_number(row) || row.cells == top.cells;
  };
  if (is_text && has_number(rows.back()) && std::all_of(rows.begin(), rows.end(), fits_numbers)) {
    // Files that were joined end to end repeat their header, which is no example among numbers.
    std::erase_if(rows, [&](const CsvRow& row) { return row.cells == top.cells; });
    return top.cells;
  }
  if (choice == CsvHeader::detect &&
      (is_text ? first_row_recurs(rows) : first_row_stands_out(rows))) {
    throw FileError(
        "cannot read {}: row {} {}. If it names the columns, set the option header to yes; if it "
        "is an example, to no; if it is a title, set skip to {}",
        source, top.line,
        is_text ? "has only cells that come again"
                : "has numbers in it, but is unlike the rows beneath",
        top.line);
  }
  if (choice == CsvHeader::detect && !is_text) return {};
  rows.erase(rows.begin());
  return top.cells;
}

void require_width(CsvRows rows, size_t width, const std::string& source) {
  for (const CsvRow& row : rows) {
    if (row.cells.size() >= width && used_width(row) <= width) continue;
    throw FileError(
        "cannot read {}: row {} has {} cell(s), but the table has {} columns. Is it cut short, a "
        "note to delete, or is there a separator in a cell that has no quotes around it?",
        source, row.line, std::max(used_width(row), std::min(row.cells.size(), width)), width);
  }
}

// Whether the last cell of column `i` is the sum of those above it, with this decimal mark.
bool adds_up(CsvRows rows, size_t i, char mark) {
  const auto value = [&](const CsvRow& row) {
    return detail::read_number(row.cells[i]).with(mark);
  };
  double sum = 0;
  for (const CsvRow& row : rows.first(rows.size() - 1)) sum += value(row).value_or(0);
  return std::abs(sum - value(rows.back()).value_or(0)) < 1e-9 * std::abs(sum);
}

// Whether the last row is called a total, or has no number first and otherwise only sums.
bool may_end_in_totals(CsvRows rows, size_t width) {
  const std::vector<std::string>& last = rows.back().cells;
  if (!has_number(rows.back())) return false;
  const std::string name = detail::folded(*std::find_if(last.begin(), last.end(), is_filled));
  if (name == "sum" || (name.size() <= 20 && name.find("total") != std::string::npos)) return true;
  if (rows.size() < 4 || is_number_cell(last[0])) return false;
  for (size_t i = 1; i < width; ++i) {
    if (is_number_cell(last[i]) && !adds_up(rows, i, '.') && !adds_up(rows, i, ',')) return false;
  }
  return true;
}

std::string column_name(std::string_view heading, size_t position) {
  if (position == 0 && heading.starts_with("# ")) heading.remove_prefix(2);  // as NumPy writes it
  if (!heading.empty()) return std::string(heading);
  return position == 0 ? std::string(row_names) : std::to_string(position + 1);
}

// `header` is empty if there is none. A column with neither a name nor a value is a margin.
void fill_columns(Table& table, std::vector<CsvRow> rows, const std::vector<std::string>& header,
                  size_t width) {
  for (size_t i = 0; i < width; ++i) {
    Column column{header.empty() ? std::to_string(i + 1) : column_name(header[i], i)};
    bool is_used = !header.empty() && !header[i].empty();
    column.cells.reserve(rows.size());
    for (CsvRow& row : rows) {
      is_used |= !row.cells[i].empty();
      column.cells.push_back(std::move(row.cells[i]));
    }
    if (is_used) table.columns.push_back(std::move(column));
  }
  for (const CsvRow& row : rows) table.lines.push_back(row.line);
}

// Empties the first lines, so that the others keep their numbers.
void blank_lines(std::string& text, size_t count) {
  size_t end = 0, found = 0;
  for (; end < text.size() && found < count; ++end) found += text[end] == '\n' ? 1 : 0;
  text.replace(0, end, found, '\n');
}

Table table_in(std::string text, const std::string& source, const CsvOptions& options) {
  if (options.decimal != 0 && options.decimal != '.' && options.decimal != ',') {
    throw ValueError("the decimal mark is '.' or ',', not '{}'", std::string(1, options.decimal));
  }
  blank_lines(text, options.skip.value_or(0));
  const char separator = options.separator != 0 ? options.separator : detect_separator(text);
  std::vector<CsvRow> rows = split_csv(text, separator, source);
  for (CsvRow& row : rows) {
    for (std::string& cell : row.cells) cell = std::string(detail::trim_cell(cell));
  }
  std::erase_if(rows, [](const CsvRow& row) { return used_width(row) == 0; });
  if (rows.empty()) throw FileError("cannot read {}: all its rows are blank", source);
  const size_t titles = options.skip ? 0 : count_titles(rows, separator, options, source);
  rows.erase(rows.begin(), rows.begin() + titles);
  if (options.totals.value_or(false) && rows.size() > 1) rows.pop_back();

  const size_t width = std::max(used_width(rows[0]), usual_width(rows));
  require_width(rows, width, source);
  const std::vector<std::string> header = take_header(rows, options.header, source);
  if (rows.empty()) throw FileError("cannot read {}: it has a header, but no rows", source);
  if (!options.totals && may_end_in_totals(rows, width)) {
    throw FileError(
        "cannot read {}: row {} may hold the totals of the others. Set the option totals to yes to "
        "leave it out, or to no if it is an example",
        source, rows.back().line);
  }

  Table table{source, {}, {}, options.decimal, separator};
  fill_columns(table, std::move(rows), header, width);
  table.is_plain = separator == ',' && std::none_of(table.columns.begin(), table.columns.end(),
                                                    detail::has_comma_in_number);
  return table;
}

}  // namespace

Table load_csv(const std::filesystem::path& path, const CsvOptions& options) {
  return table_in(read_text(path, options.encoding), path.string(), options);
}

Table parse_csv(std::string_view bytes, const std::string& source, const CsvOptions& options) {
  return table_in(decode_text(bytes, source, options.encoding), source, options);
}

}  // namespace gradus
