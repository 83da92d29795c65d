#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <gradus/csv_number.hpp>
#include <string>

namespace gradus::detail {
namespace {

// Each removes the first of `choices` that is at its end of `text`, and returns it.
std::string_view take_first(std::string_view& text,
                            std::initializer_list<std::string_view> choices) {
  for (const std::string_view choice : choices) {
    if (!text.starts_with(choice)) continue;
    text.remove_prefix(choice.size());
    return choice;
  }
  return {};
}

std::string_view take_last(std::string_view& text,
                           std::initializer_list<std::string_view> choices) {
  for (const std::string_view choice : choices) {
    if (!text.ends_with(choice)) continue;
    text.remove_suffix(choice.size());
    return choice;
  }
  return {};
}

std::string_view take_digits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

std::string_view take_sign(std::string_view& text) { return take_first(text, {"+", "-", "−"}); }

// The digits before the decimal mark, which may be in groups: 1,234,567, or 12,34,567 in India.
std::optional<std::string> take_whole_part(std::string_view& text, char mark) {
  std::string digits(take_digits(text));
  const auto gap =
      take_first(text, {mark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u2009", "\u202F"});
  if (gap.empty()) return digits;
  if (digits.empty() || digits.size() > 3 || digits[0] == '0') return std::nullopt;
  while (true) {
    const std::string_view group = take_digits(text);
    digits += group;
    const bool is_last = take_first(text, {gap}).empty();
    if (group.size() != 3 && (is_last || group.size() != 2 || gap != ",")) return std::nullopt;
    if (is_last) return digits;
  }
}

std::optional<int> take_exponent(std::string_view& text) {
  if (take_first(text, {"e", "E"}).empty()) return 0;
  const std::string_view sign = take_sign(text);
  const std::string_view digits = take_digits(text);
  int size = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc()) {
    return std::nullopt;
  }
  return sign.empty() || sign == "+" ? size : -size;
}

// `factor` is 1 or -1, and the result is multiplied by 10 to the `power`.
std::optional<double> read_with_mark(std::string_view text, char mark, int factor, int power) {
  const std::optional<std::string> whole = take_whole_part(text, mark);
  const bool has_mark = !take_first(text, {{&mark, 1}}).empty();
  const std::string_view fraction = has_mark ? take_digits(text) : "";
  const std::optional<int> exponent = take_exponent(text);
  if (!whole || !exponent || !text.empty() || whole->size() + fraction.size() == 0) {
    return std::nullopt;
  }
  // strtod's decimal mark depends on the locale, so it is given none: 12.5 goes in as 125e-1.
  const int64_t shift = int64_t{*exponent} + power - std::ssize(fraction);
  std::string plain = *whole;
  plain += fraction;
  if (shift != 0) plain.append("e").append(std::to_string(shift));
  return factor * std::strtod(plain.c_str(), nullptr);
}

}  // namespace

std::string_view trim_cell(std::string_view cell) {
  while (!take_first(cell, {" ", "\t", "\n", "\u00A0", "\u200B", "\uFEFF"}).empty()) continue;
  while (!take_last(cell, {" ", "\t", "\n", "\u00A0", "\u200B", "\uFEFF"}).empty()) continue;
  return cell;
}

Readings read_number(std::string_view cell) {
  const bool bracketed = cell.starts_with('(') && cell.ends_with(')');  // an accountant's minus
  if (bracketed) cell = cell.substr(1, cell.size() - 2);
  std::string_view sign = bracketed ? "-" : take_sign(cell);
  std::string_view unit = take_first(cell, {"$", "€", "£", "¥", "₹"});
  if (unit.empty()) unit = take_last(cell, {"%", "$", "€", "£", "¥", "₹"});
  cell = trim_cell(cell);
  if (sign.empty()) sign = take_sign(cell);
  // Some accounting programs write 3.50-, but 3- may be a school grade or a range.
  if (sign.empty() && cell.find_first_of(".,") != cell.npos) sign = take_last(cell, {"-"});

  const int factor = sign.empty() || sign == "+" ? 1 : -1;
  const int power = unit == "%" ? -2 : 0;
  Readings readings{read_with_mark(cell, '.', factor, power),
                    read_with_mark(cell, ',', factor, power), unit, false};
  readings.starts_with_digit = readings.is_number() || !take_digits(cell).empty();
  return readings;
}

}  // namespace gradus::detail
