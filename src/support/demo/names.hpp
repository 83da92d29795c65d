// Lists of names, and how they become numbers that a model can learn from.
#pragma once

#include <cstdint>
#include <demo/arguments.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gradus::demo {

// The contents of names.txt, which the build embeds.
std::string_view builtin_names_text();

// The names in a user's file, or the built-in ones if `path` is empty: one for each line that is
// not blank or a # comment, in standard spelling and in their order, repeats included.
// Throws FileError if the file is not a list of names.
std::vector<std::string> load_names(const std::string& path = "",
                                    const std::string& encoding = "UTF-8");

// The same, as a demo's options --data and --encoding ask.
std::vector<std::string> load_names(const Arguments& arguments);

// The same for UTF-8 text with LF line ends. Errors call it `source`.
std::vector<std::string> parse_names(std::string_view text, const std::string& source);

// Numbers the symbols that occur in some names, from 1 and in Unicode order.
class Alphabet {
 public:
  // Marks both the start and the end of a name, and prints as ".".
  static constexpr int64_t boundary = 0;
  // A bigram model has a weight for each pair of symbols, and the demos should stay quick.
  static constexpr int64_t max_symbols = 100;

  explicit Alphabet(std::span<const std::string> names);

  // The boundary counts: 27 for a to z.
  [[nodiscard]] int64_t size() const { return static_cast<int64_t>(symbols_.size()); }
  [[nodiscard]] const std::string& symbol(int64_t id) const;

  // With a to z, "ada" is {1, 4, 1}. No boundary is added.
  [[nodiscard]] std::vector<int64_t> encode(std::string_view name) const;
  [[nodiscard]] std::string decode(std::span<const int64_t> ids) const;

 private:
  std::vector<std::string> symbols_;
};

// Each symbol of each name, and each name's end, with the symbols that came before it.
// With a context of 2, "ada" gives  .. -> a,  .a -> d,  ad -> a,  da -> .
struct Examples {
  std::vector<int64_t> contexts;  // [size(), context_length], row-major
  std::vector<int64_t> targets;   // [size()]

  [[nodiscard]] int64_t size() const { return static_cast<int64_t>(targets.size()); }
};

Examples make_examples(std::span<const std::string> names, const Alphabet& alphabet,
                       int64_t context_length);

}  // namespace gradus::demo
