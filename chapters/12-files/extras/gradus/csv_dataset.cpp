// From a table's columns to examples.
#include <gradus/csv_cells.hpp>
#include <gradus/join.hpp>
#include <gradus/literal.hpp>
#include <limits>
#include <map>
#include <set>

namespace gradus {
namespace {

// Each label of an input becomes a feature. More than this many are names, not categories.
constexpr size_t most_input_labels = 100;

// What is made of a column: numbers, unless it has labels.
struct ColumnUse {
  const Column* column;
  std::vector<std::string> labels{};
};

// Decides what is made of each column of a table.
class ColumnPlanner {
 public:
  ColumnPlanner(const Table& table, std::string_view target, const ColumnChoices& choices)
      : table_(table), target_(&table.column(target)) {
    for (const Column& column : table.columns) by_name_.emplace(column.name, &column);
    for (const std::string& name : choices.ignore) ignored_.insert(find(name));
    for (const std::string& name : choices.labels) labelled_.insert(find(name));
  }

  // The inputs and then the target, as their cells suggest.
  std::vector<ColumnUse> from_cells() const {
    std::vector<ColumnUse> uses;
    for (const Column& column : table_.columns) {
      if (&column == target_ || ignored_.contains(&column)) continue;
      if (column.name == row_names && !labelled_.contains(&column)) continue;
      uses.push_back(use_of(find(column.name)));
      if (uses.back().labels.size() <= most_input_labels) continue;
      throw FileError(
          "cannot use {}: column '{}' has {} different labels, and the limit is {}. "
          "Ignore the column",
          table_.source, column.name, uses.back().labels.size(), most_input_labels);
    }
    uses.push_back(use_of(target_));
    return uses;
  }

  // The same, as the names of another table's features and classes dictate.
  std::vector<ColumnUse> like(const TableExamples& other) const {
    std::vector<ColumnUse> uses;
    for (const std::string& feature : other.features) {
      size_t end = feature.size();  // of the column's name, in "age" or "colour=red"
      while (!by_name_.contains(feature.substr(0, end)) && feature.find('=') < end) {
        end = feature.rfind('=', end - 1);
      }
      const Column* column = find(feature.substr(0, end));
      if (uses.empty() || uses.back().column != column) uses.push_back({column});
      if (end < feature.size()) uses.back().labels.push_back(feature.substr(end + 1));
    }
    for (const auto& [column, labels] : uses) {
      if (column == target_ || ignored_.contains(column)) refuse_unlike(*column);
    }
    uses.push_back({target_, other.classes});
    for (const auto& [column, labels] : uses) {
      if (labels.empty() && labelled_.contains(column)) refuse_unlike(*column);
    }
    return uses;
  }

 private:
  // Table::column looks through them all, which for each of 60,000 would be slow.
  const Column* find(const std::string& name) const {
    return by_name_.count(name) == 1 ? by_name_.find(name)->second : &table_.column(name);
  }

  ColumnUse use_of(const Column* column) const {
    if (!labelled_.contains(column)) {
      if (detail::holds_numbers(*column)) return {column};
      detail::require_clear_labels(table_, *column, column == target_);
    }
    return {column, detail::label_names(*column)};
  }

  [[noreturn]] static void refuse_unlike(const Column& column) {
    throw ValueError("to_dataset: the examples in `like` make another use of column '{}'",
                     column.name);
  }

  const Table& table_;
  const Column* target_;
  std::multimap<std::string_view, const Column*> by_name_;
  std::set<const Column*> ignored_, labelled_;
};

Array numbers_as(DType dtype, const Table& table, const Column& column, char mark) {
  const std::vector<double> values = detail::numbers_in(table, column, mark);
  for (size_t row = 0; row < values.size(); ++row) {
    if (dtype == float64 || std::abs(values[row]) <= std::numeric_limits<float>::max()) continue;
    detail::refuse_cell(table, column, row, "That is too large for " + to_string(dtype));
  }
  return array(values, dtype);
}

}  // namespace

TableExamples to_dataset(const Table& table, std::string_view target,
                         const ColumnChoices& choices) {
  if (!is_floating(choices.dtype)) {
    throw DTypeError("to_dataset: makes floats, not {}", choices.dtype);
  }
  const ColumnPlanner planner(table, target, choices);
  std::vector<ColumnUse> uses = choices.like ? planner.like(*choices.like) : planner.from_cells();
  std::vector<const Column*> numeric;
  for (const auto& [column, labels] : uses) {
    if (labels.empty()) numeric.push_back(column);
  }
  const char mark = detail::shared_decimal_mark(table, numeric);
  const auto [answers, classes] = uses.back();
  uses.pop_back();
  if (uses.empty()) {
    throw FileError("cannot use {}: it has no column to predict '{}' from", table.source, target);
  }

  std::vector<std::string> features;
  Tensors inputs;  // each [rows]
  for (const auto& [column, labels] : uses) {
    if (labels.empty()) {
      inputs.emplace_back(numbers_as(choices.dtype, table, *column, mark));
      features.push_back(column->name);
      continue;
    }
    const Array positions = array(detail::positions_in(table, *column, labels));
    for (int64_t i = 0; i < std::ssize(labels); ++i) {
      inputs.emplace_back((positions == i).to(choices.dtype));
      features.push_back(column->name + "=" + labels[i]);
    }
  }
  const Array targets = classes.empty() ? numbers_as(choices.dtype, table, *answers, mark)
                                        : array(detail::positions_in(table, *answers, classes));
  return {{stack(inputs, 1), targets}, features, classes};
}

}  // namespace gradus
