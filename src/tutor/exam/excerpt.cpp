#include "exam/excerpt.hpp"

#include <algorithm>
#include <cctype>

#include "exercises/source.hpp"

namespace tutor::exam {
namespace {

bool is_comment(const std::string& line) { return trimmed(line).starts_with("//"); }

bool is_frame(const std::string& line) {
  return line.starts_with("#") || line.starts_with("namespace") ||
         line.starts_with("}  // namespace") || (line.starts_with(" p") && line.ends_with(":"));
}

bool is_name(const std::string& token) {
  static const Strings keywords = tokens_of(
      "auto bool break case catch char class const constexpr continue default do double else enum "
      "false float for if inline int int8_t int32_t int64_t mutable nullptr return size_t sizeof "
      "static static_cast std struct switch template this throw true try uint uint8_t uint16_t "
      "uint32_t uint64_t unsigned using void while");
  return std::isalpha(static_cast<unsigned char>(token[0])) != 0 && !is_one_of(token, keywords);
}

void add_line(Excerpt& excerpt, const std::string& line) {
  (excerpt.code.empty() && is_comment(line) ? excerpt.comment : excerpt.code).push_back(line);
}

// The class in "Array Array::permute(...) {".
std::string owner_of(const Excerpt& definition) {
  const Strings tokens = tokens_of(join(definition.code, "\n"));
  auto at = std::find(tokens.begin(), tokens.end(), "operator");
  at = std::min(at + (at == tokens.end() ? 0 : 1), std::find(tokens.begin(), tokens.end(), "("));
  const bool is_member = at - tokens.begin() >= 4 && at[-2] == ":" && at[-4] != lower_case(at[-4]);
  return is_member ? at[-4] : "";
}

}  // namespace

// A name is declared where it stands outside all brackets, just before one of a few signs.
Strings Excerpt::names() const {
  const Strings tokens = tokens_of(join(code, "\n"));
  Strings found;
  int depth = 0;
  bool named = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    const bool is_operator = token == "operator";
    const bool is_type = i > 0 && is_one_of(tokens[i - 1], {"struct", "class"});
    if (depth == 0 && !named && is_name(token) && token != "layout" &&
        (is_operator || is_type || contains("(;={[", tokens[i + 1]))) {
      named = !is_type || !contains(",>", tokens[i + 1]);  // as in template <class T>
      const std::string sign = replaced(replaced(tokens[i + 1], "(", "()"), "[", "[]");
      if (named) found.push_back(is_operator ? token + sign : token);
    }
    depth += is_one_of(token, {"(", "{"}) ? 1 : is_one_of(token, {")", "}"}) ? -1 : 0;
    if (depth == 0 && is_one_of(token, {";", "}"})) named = false;
  }
  return found;
}

Strings Excerpt::whole() const {
  Strings lines = comment;
  append(lines, code);
  return lines;
}

Strings Excerpt::promise() const {
  Strings lines = comment;
  for (const std::string& line : without_comments(code)) {
    if (line.ends_with(" {")) {
      lines.push_back(line.substr(0, line.size() - 2) + ";");
      break;
    }
    lines.push_back(line);
  }
  return lines;
}

Excerpts definitions_in(const std::string& source) {
  Excerpts found(1);
  bool after_gap = false;
  for (const std::string& line : lines_of(source)) {
    if (line.empty() || is_frame(line)) {
      after_gap = true;
      continue;
    }
    if (after_gap && line[0] != ' ') found.emplace_back();
    after_gap = false;
    add_line(found.back(), line);
  }
  std::erase_if(found, [](const Excerpt& excerpt) { return excerpt.code.empty(); });
  for (Excerpt& definition : found) definition.owner = owner_of(definition);
  return found;
}

// A class is cut into its members, and a struct stays whole.
Excerpts declarations_in(const std::string& header) {
  Excerpts found(1);
  std::string owner;
  bool in_struct = false;
  for (std::string line : lines_of(header)) {
    if (line.starts_with("class ") && line.ends_with("{")) {
      owner = tokens_of(line)[1];
      line.clear();
    } else if (line == "};" && !owner.empty()) {
      owner = line = "";
    }
    if (!owner.empty() && line.starts_with("  ")) line.erase(0, 2);
    const bool is_gap = line.empty() || is_frame(line);
    const bool ends = is_gap || (line.starts_with("//") && !found.back().code.empty());
    if (ends && !in_struct) found.push_back({{}, {}, owner});
    if (!is_gap) add_line(found.back(), line);
    in_struct = in_struct ? line != "};" : line.starts_with("struct ") && line.ends_with("{");
  }
  std::erase_if(found, [](const Excerpt& excerpt) { return excerpt.code.empty(); });
  return found;
}

Strings without_comments(const Strings& lines) {
  Strings kept;
  for (std::string line : lines) {
    std::size_t at = line.find("//");
    while (at != std::string::npos && std::count(&line[0], &line[at], '"') % 2 == 1) {
      at = line.find("//", at + 2);
    }
    line = line.substr(0, at);
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) kept.push_back(line);
  }
  return kept;
}

Strings names_in(const Strings& lines) {
  const Strings tokens = tokens_of(join(lines, "\n"));
  Strings names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_standard = i >= 3 && tokens[i - 3] == "std";
    if (is_name(tokens[i]) && !is_standard && !is_one_of(tokens[i], names)) {
      names.push_back(tokens[i]);
    }
  }
  return names;
}

}  // namespace tutor::exam
