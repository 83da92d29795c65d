// From a column's text to its numbers.
#include <algorithm>
#include <gradus/csv_cells.hpp>
#include <gradus/literal.hpp>

namespace gradus {
namespace {

std::string list_of_columns(const Table& table) {
  constexpr size_t most = 20;
  std::string list;
  for (size_t i = 0; i < std::min(table.columns.size(), most); ++i) {
    list.append(i == 0 ? "'" : ", '").append(table.columns[i].name).append("'");
  }
  return table.columns.size() > most ? list + ", ..." : list;
}

// Why a cell cannot be read as a number with this decimal mark and unit, or nothing if it can.
std::string objection(const detail::Readings& cell, char mark, std::string_view unit) {
  if (!cell.is_number()) {
    return "That is not a number. Mend it, ignore the column, or take the column as labels";
  }
  if (cell.unit != unit) return "Its unit is not that of the column's first cell";
  if (cell.mark() != 0 && cell.mark() != mark) {
    return detail::fill_in("But the column's decimal mark is '{}'", {{mark}});
  }
  if (mark == 0 && cell.with_point != cell.with_comma) {
    return detail::fill_in("That may be {} or {}. Set the option decimal to '.' or ','",
                           {detail::text_of(cell.with_point.value_or(0)),
                            detail::text_of(cell.with_comma.value_or(0))});
  }
  return "";
}

}  // namespace

void detail::refuse_cell(const Table& table, const Column& column, size_t row,
                         const std::string& cause) {
  const std::string& cell = column.cells[row];
  std::string found = cell.size() > 60 ? "has a long text" : "has '" + cell + "'";
  if (cell.empty()) found = "is empty";
  throw FileError("cannot read {}: row {}, column '{}' {}. {}", table.source, table.lines[row],
                  column.name, found, cause);
}

void detail::require_filled(const Table& table, const Column& column) {
  for (size_t row = 0; row < column.cells.size(); ++row) {
    if (!column.cells[row].empty()) continue;
    refuse_cell(table, column, row, "Fill it in, delete the row, or ignore the column");
  }
}

const Column& Table::column(std::string_view name) const {
  const auto find_all = [&](const auto& matches) {
    std::vector<const Column*> found;
    for (const Column& candidate : columns) {
      if (matches(candidate.name)) found.push_back(&candidate);
    }
    return found;
  };
  auto found = find_all([&](std::string_view other) { return other == name; });
  if (found.empty()) {
    const std::string wanted = detail::folded(name);
    found = find_all([&](std::string_view other) { return detail::folded(other) == wanted; });
  }
  if (found.size() == 1) return *found[0];
  if (found.empty()) {
    throw ValueError("{} has no column '{}'; it has {}", source, name, list_of_columns(*this));
  }
  throw FileError("{} has {} columns called '{}'; rename them", source, found.size(), name);
}

bool detail::has_comma_in_number(const Column& column) {
  return std::any_of(column.cells.begin(), column.cells.end(), [](const std::string& cell) {
    return cell.find(',') != std::string::npos && read_number(cell).is_number();
  });
}

char detail::shared_decimal_mark(const Table& table, const std::vector<const Column*>& columns) {
  bool points = false, commas = false, is_plain = table.separator == ',';
  for (const Column* column : columns) {
    is_plain = is_plain && !has_comma_in_number(*column);
    for (const std::string& cell : column->cells) {
      const char mark = read_number(cell).mark();
      points |= mark == '.';
      commas |= mark == ',';
    }
  }
  if (commas) return points ? 0 : ',';
  // Where semicolons are the custom so are decimal commas, and 01.03 may be the first of March.
  return is_plain || (points && table.separator != ';') ? '.' : 0;
}

std::vector<double> detail::numbers_in(const Table& table, const Column& column, char usual_mark) {
  require_filled(table, column);
  std::vector<Readings> readings;
  readings.reserve(column.cells.size());
  char mark = table.decimal;
  for (const std::string& cell : column.cells) {
    readings.push_back(read_number(cell));
    if (mark == 0) mark = readings.back().mark();  // one telling cell, such as 1,5, settles it
  }
  if (mark == 0) mark = usual_mark;

  std::vector<double> values;
  for (size_t row = 0; row < readings.size(); ++row) {
    const std::string cause = objection(readings[row], mark, readings[0].unit);
    if (!cause.empty()) refuse_cell(table, column, row, cause);
    values.push_back(readings[row].with(mark).value_or(0));
    if (std::isinf(values.back())) refuse_cell(table, column, row, "That is too large");
  }
  return values;
}

Array Table::numbers(std::string_view name) const {
  return array(detail::numbers_in(*this, column(name), is_plain ? '.' : 0));
}

}  // namespace gradus
