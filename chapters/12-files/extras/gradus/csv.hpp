// Tables, as people and spreadsheets save them. What cannot be read for certain is a `FileError`
// that names the row and the column.
#pragma once

#include <filesystem>
#include <gradus/dataset.hpp>
#include <optional>

namespace gradus {

/// Whether a table's first row holds the names of its columns.
enum class CsvHeader : uint8_t { detect, yes, no };

/// What to say about a file that does not show it by itself.
struct CsvOptions {
  char separator = 0;  ///< between cells; 0 to detect it
  char decimal = 0;    ///< '.' or ','; 0 to detect it
  CsvHeader header = CsvHeader::detect;
  std::string encoding = "UTF-8";  ///< a name that `iconv -l` lists
  std::optional<size_t> skip{};    ///< how many lines stand above the table
  std::optional<bool> totals{};    ///< whether the last row sums up the others, and is left out
};

/// The cells under one name, as text without the spaces around it.
struct Column {
  std::string name;  ///< from the header, or else its position: "1", "2", ...
  std::vector<std::string> cells{};
};

/// The name given to a first column that the header leaves blank, as pandas and R do.
inline constexpr std::string_view row_names = "row names";

/// A column of categories, numbered.
struct Labels {
  Array numbers;                   ///< `int64` [rows], each a position in `names`
  std::vector<std::string> names;  ///< sorted: by value if they are numbers, otherwise by byte
};

/// Named columns of equal length.
struct Table {
  std::string source;           ///< what errors call the file
  std::vector<Column> columns;  ///< in the file's order
  std::vector<size_t> lines;    ///< where in the file each row is, counting from 1
  char decimal = 0;             ///< the option of that name
  char separator = ',';         ///< between its cells
  bool is_plain = true;         ///< whether commas separate its cells, and are in no number

  /// The column of this name. Case and spaces matter only if they tell two columns apart.
  const Column& column(std::string_view name) const;
  /// A column as `float64` [rows].
  Array numbers(std::string_view name) const;
  /// A column as categories: one for each spelling.
  Labels labels(std::string_view name) const;
  /// The same, numbered by their positions in `names`, such as another table's. Any other is
  /// refused.
  Labels labels(std::string_view name, const std::vector<std::string>& names) const;
};

/// Reads a CSV file, leaving out its titles and blank rows.
Table load_csv(const std::filesystem::path& path, const CsvOptions& options = {});
/// The same for the bytes of one, which errors call `source`.
Table parse_csv(std::string_view bytes, const std::string& source, const CsvOptions& options = {});

/// A table as examples, and what their numbers stand for.
struct TableExamples {
  Dataset data;                       ///< inputs [rows, features] and targets [rows]
  std::vector<std::string> features;  ///< such as "age" or "colour=red"
  std::vector<std::string> classes;   ///< the target's labels; none if it is a number
};

/// Which columns `to_dataset` treats specially.
struct ColumnChoices {
  std::vector<std::string> ignore{};    ///< to leave out
  std::vector<std::string> labels{};    ///< to take as categories, just as they are spelt
  DType dtype = default_dtype();        ///< of the inputs, and of a target that is a number
  std::optional<TableExamples> like{};  ///< another table's, whose features and classes these get
};

/// Examples that predict the column `target` from the others. A target of labels becomes their
/// numbers; an input of labels becomes one feature for each, which is 1 or 0.
TableExamples to_dataset(const Table& table, std::string_view target,
                         const ColumnChoices& choices = {});

}  // namespace gradus
