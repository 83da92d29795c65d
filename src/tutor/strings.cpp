#include "strings.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>

namespace tutor {
namespace {

std::string styled(std::string_view code, std::string_view text) {
  static const bool colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  if (!colour || text.empty()) return std::string(text);
  return std::string(code).append(text).append("\x1B[0m");
}

}  // namespace

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](auto part) { return contains(text, part); });
}

bool is_one_of(std::string_view item, const Strings& items) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = gradus::next_code_point(text, at).value_or(0);
    const bool control = (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
    result += control || c == 0xFFFE || c == 0xFFFF ? "?" : gradus::to_utf8(c);
  }
  return result;
}

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char c : printable(text)) {
    markup += contains("&<>\"", {&c, 1}) ? "&#" + std::to_string(c) + ";" : std::string(1, c);
  }
  return markup;
}

Strings lines_of(std::string_view text) {
  const std::vector<std::string_view> lines = gradus::split_lines(text);
  return {lines.begin(), lines.end()};
}

std::string join(const Strings& items, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += separator;
    text += items[i];
  }
  return text;
}

std::string excerpt(const Strings& lines, std::size_t limit) {
  constexpr std::size_t widest = 300;
  std::string text;
  for (std::size_t i = 0; i < std::min(limit, lines.size()); ++i) {
    text += "  " + lines[i].substr(0, widest) + (lines[i].size() > widest ? "...\n" : "\n");
  }
  if (lines.size() > limit) text += "  ...\n";
  return text;
}

void write_lines(const std::filesystem::path& file, const Strings& lines) {
  std::ofstream stream(file);
  for (const std::string& line : lines) stream << line << '\n';
  if (!stream.flush()) throw std::runtime_error("cannot write " + file.string());
}

std::string bold(std::string_view text) { return styled("\x1B[1m", text); }
std::string dim(std::string_view text) { return styled("\x1B[2m", text); }

}  // namespace tutor
