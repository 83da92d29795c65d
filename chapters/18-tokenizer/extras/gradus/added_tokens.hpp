// Tokens that are found by their spelling, before a text is cut into words.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <gradus/function_ref.hpp>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gradus {

/// Whether a special token's spelling in a text stands for that token.
enum class Specials : std::uint8_t { as_text, as_tokens };

struct AddedToken {
  int64_t id;
  std::string spelling;
  bool special = true;  ///< else it is found in any text, whatever `Specials` says
  bool late = false;    ///< sought only between the others; tokenizer.json calls this `normalized`
};

namespace detail {

class AddedTokenFinder {
 public:
  using OnPassage = FunctionRef<void(std::string_view)>;
  using OnToken = FunctionRef<void(int64_t)>;

  /// Throws ValueError if a spelling is empty, or comes twice.
  explicit AddedTokenFinder(const std::vector<AddedToken>& tokens = {});

  /// Goes through `text`, and tells of each added token and each passage between them. Where two
  /// overlap the leftmost wins, and then the longer.
  void split(std::string_view text, Specials specials, OnPassage passage, OnToken token) const;

 private:
  void search(std::string_view text, bool late, Specials specials, OnPassage passage,
              OnToken token) const;
  const AddedToken* at_start_of(std::string_view text, bool late) const;

  std::map<std::string, AddedToken, std::less<>> tokens_;
  std::array<std::set<std::size_t, std::greater<>>, 256> lengths_;  // for each first byte
};

}  // namespace detail

}  // namespace gradus
