#include <csv.h>

#include <algorithm>
#include <gradus/csv_text.hpp>
#include <gradus/error.hpp>
#include <map>
#include <memory>
#include <utility>

namespace gradus {
namespace {

bool names_its_separator(std::string_view text) {
  return text.starts_with("sep=") && text.size() > 5 && text[5] == '\n';
}

// What libcsv has made of a text so far.
struct Splitting {
  std::vector<CsvRow> rows;
  std::vector<std::string> cells;  // of the row that has not ended yet
  std::size_t first_line = 1;      // of that row
  bool faulty = false;             // whether its quotes are
};

void end_cell(void* text, std::size_t size, void* splitting) {
  static_cast<Splitting*>(splitting)->cells.emplace_back(static_cast<const char*>(text), size);
}

void end_row(int /*line end*/, void* splitting) {
  Splitting& so_far = *static_cast<Splitting*>(splitting);
  so_far.rows.push_back({so_far.first_line, std::exchange(so_far.cells, {})});
}

// Stops at faulty quotes, or after `most` rows. libcsv counts no lines, so it gets one at a time.
Splitting split_rows(std::string_view text, char separator, std::size_t most) {
  constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI;
  csv_parser parser{};
  csv_init(&parser, strict);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, 65536);
  Splitting so_far;
  const auto feed = [&](std::size_t count, unsigned char options) {
    csv_set_opts(&parser, options);
    const std::size_t taken = csv_parse(&parser, text.data(), count, end_cell, end_row, &so_far);
    text.remove_prefix(taken);
    return taken == count;
  };
  if (names_its_separator(text)) text.remove_prefix(5);
  for (std::size_t line = 1; !text.empty() && so_far.rows.size() < most; ++line) {
    if (parser.quoted == 0) so_far.first_line = line;
    const std::size_t rest = text.size() - std::min(text.find('\n'), text.size() - 1) - 1;
    while (!feed(text.size() - rest, strict)) {
      // A quote inside a cell that did not start with one, as in 5" nail, is only a character.
      so_far.faulty = parser.quoted != 0 || !feed(1, 0);
      if (so_far.faulty) return so_far;
    }
  }
  so_far.faulty = csv_fini(&parser, end_cell, end_row, &so_far) != 0;
  return so_far;
}

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) {
    return false;
  }
  if (text[first] == '+' || text[first] == '-') {
    return text.find_first_not_of("0123456789.,", first + 1) != std::string_view::npos;
  }
  return text[first] == '=' || text[first] == '@';
}

}  // namespace

char detect_separator(std::string_view text) {
  if (names_its_separator(text)) {
    return text[4];
  }
  char best = ',';
  int most_rows = 0;
  for (const char separator : {'\t', ';', ',', '|'}) {
    std::map<std::size_t, int> rows_by_width;
    for (const CsvRow& row : split_rows(text, separator, 200).rows) {
      if (row.cells.size() > 1 && ++rows_by_width[row.cells.size()] > most_rows) {
        ++most_rows;
        best = separator;
      }
    }
  }
  return best;
}

std::vector<CsvRow> split_csv(std::string_view text, char separator, const std::string& source) {
  Splitting splitting = split_rows(text, separator, text.size());
  if (splitting.faulty) {
    throw FileError(
        "cannot read {}: on line {}, a cell starts with a quote and does not end with one. "
        "A quote within a cell is written twice",
        source, splitting.first_line);
  }
  return std::move(splitting.rows);
}

std::string csv_cell(std::string_view text, char separator) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char c : text) {
    cell.append(c == '"' ? 2 : 1, c);
  }
  // A spreadsheet may split at a semicolon or a tab as well, and find a formula behind it.
  const bool plain = cell.find_first_of(std::string("\"\r\n\t;") + separator) == std::string::npos;
  return plain ? cell : '"' + cell + '"';
}

}  // namespace gradus
