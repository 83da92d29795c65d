#include <fmt/format.h>

#include <algorithm>
#include <gradus/file_errors.hpp>
#include <gradus/heartbeat.hpp>
#include <gradus/tokenizer.hpp>
#include <gradus/unicode.hpp>
#include <gradus/words.hpp>

namespace gradus {

const std::string& Tokenizer::token(int64_t id) const {
  if (id < 0 || id >= vocab_size()) {
    throw IndexError("decode: there is no token {}; the ids run from 0 to {}", id,
                     vocab_size() - 1);
  }
  return tokens_[id];
}

std::string Tokenizer::decode(std::span<const int64_t> ids) const {
  std::string text;
  detail::Heartbeat heartbeat;
  for (const int64_t id : ids) {
    text += token(id);
    heartbeat();
  }
  return text;
}

void Tokenizer::for_each_id(std::string_view text, Specials /*specials*/,
                            FunctionRef<void(int64_t)> take) const {
  for (const int64_t id : encode(text)) take(id);
}

std::vector<int64_t> Tokenizer::list_ids(std::string_view text, Specials specials) const {
  std::vector<int64_t> ids;
  for_each_id(text, specials, [&](int64_t id) { ids.push_back(id); });
  return ids;
}

namespace {

// Hands on each character, and where it starts.
void for_each_character(std::string_view text, FunctionRef<void(char32_t, std::size_t)> take) {
  detail::Heartbeat heartbeat;
  for (std::size_t end = 0; end < text.size(); heartbeat()) {
    const std::size_t start = end;
    const std::optional<char32_t> c = next_code_point(text, end);
    if (!c) {
      throw ValueError(
          "CharTokenizer: the text is not UTF-8 at byte {}. A BpeTokenizer takes any bytes", start);
    }
    take(*c, start);
  }
}

// Names the character that follows `before`, and where it is.
[[noreturn]] void refuse_character(char32_t c, std::string_view before) {
  const auto line = 1 + std::count(before.begin(), before.end(), '\n');
  const auto line_start = std::find(before.rbegin(), before.rend(), '\n').base();
  const auto column = 1 + std::count_if(line_start, before.end(), std::not_fn(is_tail_byte));
  throw ValueError("encode: the character {} ({}) at line {}, column {} is not in the vocabulary",
                   detail::excerpt(to_utf8(c)), fmt::format("U+{:04X}", std::uint32_t{c}), line,
                   column);
}

}  // namespace

CharTokenizer::CharTokenizer(std::string_view text) {
  if (text.empty()) throw ValueError("CharTokenizer: the text is empty, so it has no characters");
  std::vector<bool> seen;
  for_each_character(text, [&](char32_t c, std::size_t) {
    if (c >= seen.size()) seen.resize(c + 1);
    seen[c] = true;
  });
  for (char32_t c = 0; c < seen.size(); ++c) {
    if (!seen[c]) continue;
    characters_ += c;
    tokens_.push_back(to_utf8(c));
  }
}

std::vector<int64_t> CharTokenizer::encode(std::string_view text) const {
  return list_ids(text, Specials::as_text);
}

void CharTokenizer::for_each_id(std::string_view text, Specials /*specials*/,
                                FunctionRef<void(int64_t)> take) const {
  for_each_character(text, [&](char32_t c, std::size_t start) {
    const auto found = std::lower_bound(characters_.begin(), characters_.end(), c);
    if (found == characters_.end() || *found != c) refuse_character(c, text.substr(0, start));
    take(found - characters_.begin());
  });
}

}  // namespace gradus
