// Lets fmt print arrays, shapes and everything else that has `is_printable` set.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <gradus/array.hpp>

namespace gradus::detail {

// The numbers alone, with each float in a format such as ".2f".
std::string format_numbers(const Array& array, std::string_view format);
std::string format_numbers(double number, std::string_view format);

template <class T>
auto format_numbers(const T& holder, std::string_view format)
    -> decltype(format_numbers(holder.data(), format)) {
  return format_numbers(holder.data(), format);
}

// A format with a precision is meant for the numbers. To a text it would mean "cut it short".
struct TextFormatter : fmt::formatter<fmt::string_view> {
  constexpr auto parse(fmt::format_parse_context& context) {
    const auto end = std::find(context.begin(), context.end(), '}');
    if (std::find(context.begin(), end, '.') == end) return formatter::parse(context);
    of_numbers = {context.begin(), static_cast<size_t>(end - context.begin())};
    return end;
  }

  template <class T>
  auto format(const T& value, fmt::format_context& context) const {
    // Before version 9, fmt's own formatter is not const.
    fmt::formatter<fmt::string_view> base = *this;
    if constexpr (requires { format_numbers(value, of_numbers); }) {
      if (!of_numbers.empty()) return base.format(format_numbers(value, of_numbers), context);
    }
    return base.format(to_string(value), context);
  }

  std::string_view of_numbers;
};

}  // namespace gradus::detail

template <gradus::Printable T>
struct fmt::formatter<T, char> : gradus::detail::TextFormatter {};

// Spelled out, because <fmt/ranges.h> would claim a shape as well.
template <>
struct fmt::formatter<gradus::Ints, char> : gradus::detail::TextFormatter {};
