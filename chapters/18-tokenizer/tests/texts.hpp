// Texts and ids for the tests of tokenizers.
#pragma once

#include <gradus/tokenizer.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {

using TokenIds = std::vector<int64_t>;

// One id for each byte.
inline TokenIds byte_ids(std::string_view text) {
  TokenIds ids;
  for (const unsigned char byte : text) ids.push_back(byte);
  return ids;
}

// So many of the `pieces`, drawn at random and put end to end.
inline std::string random_text(Generator& random, const std::vector<std::string>& pieces,
                               int64_t count) {
  std::string text;
  for (int64_t i = 0; i < count; ++i) text += pieces[random.integer(0, std::ssize(pieces))];
  return text;
}

inline std::string every_byte() {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  return bytes;
}

}  // namespace gradus::test
