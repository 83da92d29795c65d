#include "exercises/source.hpp"

#include <algorithm>
#include <cctype>

namespace tutor {
namespace {

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// Just past the first `mark` from `at` on.
std::size_t past(const std::string& text, const std::string& mark, std::size_t at) {
  const std::size_t found = text.find(mark, at);
  return found == std::string::npos ? text.size() : found + mark.size();
}

std::size_t end_of_token(const std::string& text, std::size_t start) {
  const char first = text[start];
  std::size_t end = start + 1;
  if (first == '"' || first == '\'') {
    while (end < text.size() && text[end] != first && text[end] != '\n') {
      end += text[end] == '\\' ? 2 : 1;
    }
    return end + 1;
  }
  if (!is_in_word(first)) return end;
  const bool number = std::isdigit(static_cast<unsigned char>(first)) != 0;
  while (is_in_word(text[end]) || (number && text[end] == '\'' && is_in_word(text[end + 1]))) ++end;
  if (text[end] != '"' ||
      !is_one_of(text.substr(start, end - start), {"R", "LR", "uR", "UR", "u8R"}))
    return end;
  const std::size_t body = past(text, "(", end);  // of a raw string, R"tag(...)tag"
  return past(text, ")" + text.substr(end + 1, body - end - 2) + "\"", body);
}

}  // namespace

Strings includes_in(const std::string& text) {
  Strings headers;
  for (const std::string& line : lines_of(text)) {
    const std::size_t start = line.find_first_of("<\"");
    const std::size_t end = line.find_first_of(">\"", start + 1);
    if (start >= end || end == std::string::npos) continue;
    if (!replaced(trimmed(line), " ", "").starts_with("#include")) continue;
    headers.push_back(line.substr(start, end + 1 - start));
  }
  return headers;
}

std::vector<fs::path> helper_paths(const fs::path& path, const std::string& text) {
  std::vector<fs::path> paths;
  for (const std::string& header : includes_in(text)) {
    if (header[0] == '<' || contains_any(header, {"\"gradus/", "\"practice/", "\"simd/"})) continue;
    paths.push_back((path.parent_path() / header.substr(1, header.size() - 2)).lexically_normal());
  }
  return paths;
}

std::vector<fs::path> helpers_of(const fs::path& source) {
  std::vector<fs::path> found = {source};
  for (std::size_t i = 0; i < found.size() && fs::is_regular_file(found[i]); ++i) {
    for (const fs::path& helper : helper_paths(found[i], read_file(found[i]))) {
      std::error_code unreadable;
      if (!fs::is_regular_file(helper, unreadable)) continue;
      if (std::find(found.begin(), found.end(), helper) == found.end()) found.push_back(helper);
    }
  }
  return {found.begin() + 1, found.end()};
}

std::string outside_include(const Files& files) {
  for (const auto& [path, text] : files) {
    for (const fs::path& helper : helper_paths(path, text)) {
      if (!helper.is_absolute() && !helper.string().starts_with('.')) continue;
      return "  " + path + " includes " + helper.string() +
             ", which cannot be handed in. Keep a helper beside the file that includes it.\n";
    }
  }
  return "";
}

Strings tokens_of(std::string text) {
  text = replaced(replaced(text, "\r", ""), "\\\n", "");
  Strings tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const std::string opening = text.substr(at, 2);
    if (opening == "//" || opening == "/*") {
      end = past(text, opening == "//" ? "\n" : "*/", at + 2);
    } else {
      end = end_of_token(text, at);
      if (static_cast<unsigned char>(text[at]) > ' ') tokens.push_back(text.substr(at, end - at));
    }
  }
  return tokens;
}

}  // namespace tutor
