// The steps from a table's text to its numbers and labels.
#pragma once

#include <gradus/csv.hpp>
#include <gradus/csv_number.hpp>

namespace gradus::detail {

// Without what differs by a slip of typing: case, width, spaces and a final full stop.
std::string folded(std::string_view text);

bool has_comma_in_number(const Column& column);

// The decimal mark that these columns agree on, or 0.
char shared_decimal_mark(const Table& table, const std::vector<const Column*>& columns);

// `usual_mark` is for a column that does not show its own, and may be 0.
std::vector<double> numbers_in(const Table& table, const Column& column, char usual_mark);

// The different labels of a column, sorted.
std::vector<std::string> label_names(const Column& column);

// Where each cell is among `names`.
std::vector<int64_t> positions_in(const Table& table, const Column& column,
                                  const std::vector<std::string>& names);

// Refuses text that may not be labels: a slip of typing, or in a target a missing answer.
void require_clear_labels(const Table& table, const Column& column, bool is_target);

// Whether any cell looks like a quantity, even one that cannot be read.
bool holds_numbers(const Column& column);

void require_filled(const Table& table, const Column& column);

[[noreturn]] void refuse_cell(const Table& table, const Column& column, size_t row,
                              const std::string& cause);

}  // namespace gradus::detail
