// From a column's text to its categories.
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <gradus/csv_cells.hpp>
#include <gradus/literal.hpp>
#include <gradus/unicode.hpp>
#include <map>
#include <memory>
#include <set>

namespace gradus {
namespace {

// Unicode has two spellings of é: one character, or an e and then an accent. This gives the first.
std::string composed(std::string_view text, int more_options = 0) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &result, utf8proc_option_t(UTF8PROC_COMPOSE | more_options));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return std::string(size < 0 ? text : std::string_view(reinterpret_cast<char*>(result), size));
}

// True of "5 kg", "R$ 1.200,00", "CHF 12" and "<5", but not of "A1" or "Group 2".
bool looks_like_quantity(std::string_view cell) {
  if (detail::read_number(cell).starts_with_digit) return true;
  const size_t digit = cell.find_first_of("0123456789");
  if (digit == cell.npos || !detail::read_number(cell.substr(digit)).is_number()) return false;
  if (digit == 0 || cell.find_first_of(".,", digit) != cell.npos) return true;
  const std::u32string before = to_code_points(cell.substr(0, digit));
  const char kind = utf8proc_category_string(static_cast<utf8proc_int32_t>(before.back()))[0];
  return before.size() <= 4 && (kind == 'S' || kind == 'Z');  // a symbol or a space
}

}  // namespace

std::string detail::folded(std::string_view text) {
  std::string result = composed(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::erase_if(result, [](unsigned char c) { return c <= ' '; });
  if (result.ends_with('.')) result.pop_back();
  return result;
}

bool detail::holds_numbers(const Column& column) {
  return std::any_of(column.cells.begin(), column.cells.end(), looks_like_quantity);
}

void detail::require_clear_labels(const Table& table, const Column& column, bool is_target) {
  static const std::set<std::string> gaps = {"na", "n/a", "#n/a", "<na>", "nan", "null", "?"};
  const std::string way_round = ", or name the column in the option labels to take it as it is";
  std::map<std::string, size_t> first_rows;
  for (size_t row = 0; row < column.cells.size(); ++row) {
    const auto& [outline, first] = *first_rows.try_emplace(folded(column.cells[row]), row).first;
    if (is_target && gaps.contains(outline)) {
      refuse_cell(table, column, row, "That may be a missing answer. Delete the row" + way_round);
    }
    if (composed(column.cells[first]) == composed(column.cells[row])) continue;
    refuse_cell(table, column, row,
                "That is nearly the label in row " + std::to_string(table.lines[first]) +
                    ". Spell the two alike" + way_round);
  }
}

std::vector<std::string> detail::label_names(const Column& column) {
  std::set<std::string> different;
  for (const std::string& cell : column.cells) different.insert(composed(cell));
  std::vector<std::string> names(different.begin(), different.end());
  for (const char mark : {'.', ','}) {  // 2 comes before 10
    const auto value = [mark](const std::string& name) { return read_number(name).with(mark); };
    const auto is_number = [&](auto& name) { return value(name).has_value(); };
    const auto is_less = [&](auto& a, auto& b) { return value(a) < value(b); };
    if (!std::all_of(names.begin(), names.end(), is_number)) continue;
    std::stable_sort(names.begin(), names.end(), is_less);
    break;
  }
  return names;
}

std::vector<int64_t> detail::positions_in(const Table& table, const Column& column,
                                          const std::vector<std::string>& names) {
  require_filled(table, column);
  std::map<std::string, int64_t> known;
  for (size_t i = 0; i < names.size(); ++i) known.emplace(composed(names[i]), i);
  std::vector<int64_t> positions;
  for (size_t row = 0; row < column.cells.size(); ++row) {
    const auto found = known.find(composed(column.cells[row]));
    if (found == known.end()) {
      refuse_cell(table, column, row,
                  "That is none of the labels that were given. Mend or delete the row");
    }
    positions.push_back(found->second);
  }
  return positions;
}

Labels Table::labels(std::string_view name) const {
  return labels(name, detail::label_names(column(name)));
}

Labels Table::labels(std::string_view name, const std::vector<std::string>& names) const {
  return {array(detail::positions_in(*this, column(name), names)), names};
}

}  // namespace gradus
