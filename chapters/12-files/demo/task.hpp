// What there is to learn: pictures from a folder of IDX files, or a column of a CSV file.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <demo/arguments.hpp>
#include <gradus/csv.hpp>
#include <gradus/formats.hpp>
#include <gradus/literal.hpp>
#include <gradus/reductions.hpp>
#include <set>
#include <sstream>

namespace gradus::demo {

struct Task {
  Split data;
  std::vector<std::string> classes;  // none if the target is a number
};

inline const char* const fashion_folder = "/usr/share/datasets/fashion-mnist";

inline Tensor load_idx_or_gzip(const std::filesystem::path& folder, const std::string& name) {
  for (const auto& path : {folder / name, folder / (name + ".gz")}) {
    if (std::filesystem::exists(path)) return load_idx(path);
  }
  throw FileError("{} has neither {} nor {}.gz", folder.string(), name, name);
}

// `part` is "train" or "t10k". The pictures stay bytes, [N, height, width].
inline Dataset load_pictures(const std::filesystem::path& folder, const std::string& part) {
  const Tensor images = load_idx_or_gzip(folder, part + "-images-idx3-ubyte");
  const Tensor labels = load_idx_or_gzip(folder, part + "-labels-idx1-ubyte");
  if (images.ndim() != 3 || images.numel() == 0 || labels.shape() != Shape{images.size(0)} ||
      labels.dtype() != uint8) {
    throw FileError("{} has {} pictures {} and {} labels {}; each picture needs one uint8",
                    folder.string(), part, images.shape(), labels.dtype(), labels.shape());
  }
  return {images, labels.to(int64)};
}

// The classes are named by their numbers.
inline Task picture_task(const std::filesystem::path& folder) {
  Task task{{load_pictures(folder, "train"), load_pictures(folder, "t10k")}, {}};
  const auto& [training, held_out] = task.data;
  if (training.inputs[0].shape() != held_out.inputs[0].shape()) {
    throw FileError("{} has pictures of two sizes, {} and {}", folder.string(),
                    training.inputs[0].shape(), held_out.inputs[0].shape());
  }
  const double last = std::max(training.targets.max().item(), held_out.targets.max().item());
  for (int i = 0; i <= last; ++i) task.classes.push_back(std::to_string(i));
  return task;
}

// If the pictures are missing, the error ends with `other_way`.
inline Task fashion_task(std::string_view other_way = "") {
  if (!std::filesystem::exists(fashion_folder)) {
    throw FileError(
        "the data set is not installed. On Debian or Ubuntu:\n"
        "  sudo apt-get install dataset-fashion-mnist\n"
        "Elsewhere, put the four .gz files of github.com/zalandoresearch/fashion-mnist in a\n"
        "folder and give --data FOLDER.{}",
        other_way);
  }
  Task task = picture_task(fashion_folder);
  task.classes = {"T-shirt", "trousers", "pullover", "dress", "coat",
                  "sandal",  "shirt",    "trainer",  "bag",   "boot"};
  return task;
}

inline char one_character(const Arguments& arguments, const std::string& option) {
  const std::string text = arguments.text(option);
  if (text == "tab") return '\t';
  if (text.size() > 1) throw ValueError("{} takes one character, not '{}'", option, text);
  return text.empty() ? '\0' : text[0];
}

inline std::optional<bool> yes_or_no(const Arguments& arguments, const std::string& option) {
  if (!arguments.has(option)) return {};
  const std::string answer = arguments.text(option);
  if (answer == "yes" || answer == "no") return answer == "yes";
  throw ValueError("{} takes yes or no, not '{}'", option, answer);
}

inline CsvOptions csv_options(const Arguments& arguments) {
  CsvOptions options{.separator = one_character(arguments, "--separator"),
                     .decimal = one_character(arguments, "--decimal"),
                     .encoding = arguments.text("--encoding", "UTF-8"),
                     .totals = yes_or_no(arguments, "--totals")};
  if (const auto header = yes_or_no(arguments, "--header")) {
    options.header = *header ? CsvHeader::yes : CsvHeader::no;
  }
  if (arguments.has("--skip")) options.skip = arguments.integer("--skip", 0);
  return options;
}

// "a,b" is two names, unless a column is called just that.
inline std::vector<std::string> column_names(const Table& table, const std::string& list) {
  for (const Column& column : table.columns) {
    if (column.name == list) return {list};
  }
  std::vector<std::string> names;
  std::istringstream stream(list);
  for (std::string name; std::getline(stream, name, ',');) names.push_back(name);
  return names;
}

// A few whole numbers, such as 0 and 1 or the digits, stand for classes.
inline void take_few_numbers_for_classes(TableExamples& examples) {
  const std::vector<double> values = examples.data.targets.to_vector();
  const std::set<double> different(values.begin(), values.end());
  if (different.size() > 20 || different.size() * 2 > values.size()) return;
  if (std::any_of(values.begin(), values.end(), [](double x) { return x != std::floor(x); }))
    return;
  std::vector<int64_t> positions;
  for (const double x : values)
    positions.push_back(std::distance(different.begin(), different.find(x)));
  examples.data.targets = array(positions);
  for (const double x : different) examples.classes.push_back(fmt::format("{}", x));
}

inline Task table_task(const Arguments& arguments) {
  const Table table = load_csv(arguments.text("--data"), csv_options(arguments));
  if (!arguments.has("--target")) {
    throw ValueError("say which column to predict, as in --target '{}'", table.columns.back().name);
  }
  const std::string target = arguments.text("--target");
  // In float32, a date in seconds would lose its last digits before it was standardised.
  TableExamples examples = to_dataset(table, target,
                                      {.ignore = column_names(table, arguments.text("--ignore")),
                                       .labels = column_names(table, arguments.text("--labels")),
                                       .dtype = float64});
  if (examples.classes.empty()) take_few_numbers_for_classes(examples);
  if (examples.data.size() < 5) {
    throw ValueError("{} has {} rows, and it takes 5 to hold one out", table.source,
                     examples.data.size());
  }
  if (examples.classes.size() == 1 || examples.classes.size() > 1000) {
    throw ValueError("column '{}' has {} different label(s); a target needs from 2 to 1000", target,
                     examples.classes.size());
  }
  return {random_split(examples.data, 0.2), examples.classes};
}

inline Task load_task(const Arguments& arguments) {
  const std::string data = arguments.text("--data");
  if (arguments.has("--data") && !std::filesystem::is_directory(data)) return table_task(arguments);
  for (const char* option : {"--target", "--ignore", "--labels", "--separator", "--decimal",
                             "--header", "--encoding", "--skip", "--totals"}) {
    if (arguments.has(option)) throw ValueError("{} needs a CSV file: --data FILE", option);
  }
  if (arguments.has("--data")) return picture_task(data);
  return fashion_task(" Or use a table of yours: --data FILE --target COLUMN");
}

}  // namespace gradus::demo
