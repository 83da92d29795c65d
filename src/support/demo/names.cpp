#include <algorithm>
#include <demo/names.hpp>
#include <demo/spelling.hpp>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <set>
#include <utility>

namespace gradus::demo {
namespace {

constexpr std::size_t max_name_length = 64;
constexpr std::size_t max_file_bytes = std::size_t{16} * 1024 * 1024;
constexpr const char* separators = ",;|\t";

// A spreadsheet may save a single column with quotes around it and empty cells beside it.
std::string without_padding(const std::string& line) {
  constexpr const char* padding = " \",;|\t";
  const std::size_t first = line.find_first_not_of(padding);
  if (first == std::string::npos) {
    return "";
  }
  return line.substr(first, line.find_last_not_of(padding) + 1 - first);
}

// Comments, the fence around pasted Markdown, and the line that tells Excel its separator.
bool is_remark(std::string_view line) {
  return line.starts_with('#') || line.starts_with("```") || line.starts_with("sep=");
}

// True of "mary 2.629", "1. emma" and "42", but not of "r2d2".
bool starts_or_ends_with_number(std::string_view line) {
  const auto is_number = [](std::string_view word) {
    return word.find_first_of("0123456789") != std::string_view::npos &&
           word.find_first_not_of("0123456789.+-%()") == std::string_view::npos;
  };
  return is_number(line.substr(0, line.find(' '))) || is_number(line.substr(line.rfind(' ') + 1));
}

void check_name(const std::string& name, std::size_t line_number, const std::string& source) {
  const std::size_t length = to_code_points(name).size();
  if (length > max_name_length) {
    throw FileError(
        "{}, line {}: {} symbols is too long for a name (the limit is {}); "
        "put one name on each line",
        source, line_number, length, max_name_length);
  }
  if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return c < ' ' && c != '\t'; })) {
    throw FileError("{}, line {} has a control code in it; save it as plain text", source,
                    line_number);
  }
  if (name.find_first_of(separators) != std::string::npos) {
    throw FileError(
        "{}, line {}: '{}' has several columns, so this looks like a table; "
        "save just the names, one on each line",
        source, line_number, name);
  }
}

void refuse_column_of_numbers(const std::vector<std::string>& names, const std::string& source) {
  const auto numbered = std::count_if(names.begin(), names.end(), starts_or_ends_with_number);
  if (numbered * 2 > std::ssize(names)) {
    throw FileError(
        "{}: most lines have a number, as in '{}', so this looks like a table; "
        "save just the names, one on each line",
        source, *std::find_if(names.begin(), names.end(), starts_or_ends_with_number));
  }
}

}  // namespace

std::vector<std::string> load_names(const std::string& path, const std::string& encoding) {
  if (path.empty()) {
    return parse_names(builtin_names_text(), "the built-in list");
  }
  return parse_names(read_text(path, encoding, max_file_bytes), path);
}

std::vector<std::string> load_names(const Arguments& arguments) {
  if (arguments.has("--encoding") && !arguments.has("--data")) {
    throw ValueError("--encoding goes with --data FILE");
  }
  return load_names(arguments.text("--data"), arguments.text("--encoding", "UTF-8"));
}

std::vector<std::string> parse_names(std::string_view text, const std::string& source) {
  std::vector<std::string> names;
  std::size_t line_number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++line_number;
    std::string name = without_padding(standard_spelling(line));
    if (!name.empty() && !is_remark(name)) {
      check_name(name, line_number, source);
      names.push_back(std::move(name));
    }
  }
  if (names.empty()) {
    throw FileError("{} has no names in it: every line is empty or a comment", source);
  }
  refuse_column_of_numbers(names, source);
  return names;
}

Alphabet::Alphabet(std::span<const std::string> names) : symbols_{"."} {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    for (const char32_t letter : to_code_points(name)) seen.insert(to_utf8(letter));
  }
  if (std::ssize(seen) > max_symbols) {
    throw ValueError(
        "the names use {} distinct symbols, and the limit is {}; keep to one alphabet, "
        "and check that the file is a list of names",
        seen.size(), max_symbols);
  }
  symbols_.insert(symbols_.end(), seen.begin(), seen.end());
}

const std::string& Alphabet::symbol(int64_t id) const {
  if (id < 0 || id >= size()) {
    throw IndexError("there is no symbol {} in an alphabet of {}", id, size());
  }
  return symbols_[static_cast<std::size_t>(id)];
}

std::vector<int64_t> Alphabet::encode(std::string_view name) const {
  std::vector<int64_t> ids;
  for (const char32_t code_point : to_code_points(name)) {
    const std::string letter = to_utf8(code_point);
    // The search starts after the boundary: the dot in "st. john" is a symbol of its own.
    const auto found = std::lower_bound(symbols_.begin() + 1, symbols_.end(), letter);
    if (found == symbols_.end() || *found != letter) {
      throw ValueError("'{}' in '{}' is not in the alphabet", letter, std::string(name));
    }
    ids.push_back(found - symbols_.begin());
  }
  return ids;
}

std::string Alphabet::decode(std::span<const int64_t> ids) const {
  std::string name;
  for (const int64_t id : ids) {
    name += symbol(id);
  }
  return name;
}

Examples make_examples(std::span<const std::string> names, const Alphabet& alphabet,
                       int64_t context_length) {
  if (context_length < 1 || std::cmp_greater(context_length, max_name_length)) {
    throw ValueError("the context must be 1 to {} symbols long, not {}", max_name_length,
                     context_length);
  }
  Examples examples;
  for (const std::string& name : names) {
    std::vector<int64_t> targets = alphabet.encode(name);
    targets.push_back(Alphabet::boundary);
    std::vector<int64_t> context(static_cast<std::size_t>(context_length), Alphabet::boundary);
    for (const int64_t target : targets) {
      examples.contexts.insert(examples.contexts.end(), context.begin(), context.end());
      examples.targets.push_back(target);
      context.erase(context.begin());
      context.push_back(target);
    }
  }
  return examples;
}

}  // namespace gradus::demo
