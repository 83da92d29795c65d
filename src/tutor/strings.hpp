// Small helpers for reading other programs' output and writing our own.
#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tutor {

using Strings = std::vector<std::string>;

bool contains(std::string_view text, std::string_view part);
bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);
bool is_one_of(std::string_view item, const Strings& items);
// Without the spaces and line ends at either end.
std::string trimmed(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
// Of ASCII letters.
std::string lower_case(std::string text);
// As valid UTF-8, with no control character but line ends and tabs.
std::string printable(std::string_view text);
// The same, as the text or an attribute of XML or HTML.
std::string as_markup(std::string_view text);
// A final line end does not start another line.
Strings lines_of(std::string_view text);
std::string join(const Strings& items, std::string_view separator);

inline void append(Strings& list, const Strings& more) {
  list.insert(list.end(), more.begin(), more.end());
}

// At most `limit` of the lines, indented, with overlong ones cut short.
std::string excerpt(const Strings& lines, std::size_t limit);

void write_lines(const std::filesystem::path& file, const Strings& lines);

// These colour the text only if standard output is a terminal and NO_COLOR is unset.
std::string bold(std::string_view text);
std::string dim(std::string_view text);

}  // namespace tutor
