// Numbers as people write them: `1234.5`, `1.234,5`, `1 234,5`, `-$1,200`, `(3.5)`, `12%`.
#pragma once

#include <optional>
#include <string_view>

namespace gradus::detail {

// "1,234" is 1234 where the decimal mark is a point, and 1.234 where it is a comma.
struct Readings {
  std::optional<double> with_point;
  std::optional<double> with_comma;
  std::string_view unit;   // "%", a currency's sign, or nothing
  bool starts_with_digit;  // after any signs; true of "5 kg" and "2024-01-31" too

  bool is_number() const { return with_point || with_comma; }
  std::optional<double> with(char mark) const { return mark == ',' ? with_comma : with_point; }
  // The decimal mark if only one makes sense of the cell, and otherwise 0.
  char mark() const {
    if (with_point.has_value() == with_comma.has_value()) return 0;
    return with_point ? '.' : ',';
  }
};

Readings read_number(std::string_view cell);

// Without the spaces at its ends, no-break spaces included.
std::string_view trim_cell(std::string_view cell);

}  // namespace gradus::detail
