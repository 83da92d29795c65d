#ifdef GRADUS_HAS_UTF8PROC
#include <utf8proc.h>
#endif

#include <cctype>
#include <demo/spelling.hpp>
#include <gradus/error.hpp>
#include <gradus/unicode.hpp>
#include <vector>

namespace gradus::demo {
namespace {

#ifdef GRADUS_HAS_UTF8PROC
std::u32string small_letters(std::string_view text) {
  const auto options = utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_IGNORE | UTF8PROC_LUMP);
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  std::vector<utf8proc_int32_t> letters(4 * text.size());  // a letter and up to three accents
  auto count =
      utf8proc_decompose(bytes, std::ssize(text), letters.data(), std::ssize(letters), options);
  if (count < 0) throw ValueError("the names are not UTF-8");
  letters.resize(utf8proc_normalize_utf32(letters.data(), count, options));
  for (auto& letter : letters) letter = utf8proc_tolower(letter);
  return {letters.begin(), letters.end()};
}
#else
std::u32string small_letters(std::string_view text) {
  std::u32string letters = to_code_points(text);
  for (char32_t& letter : letters) {
    if (letter > 0x7F) throw ValueError("to read '{}', install utf8proc and build again", text);
    letter = std::tolower(static_cast<int>(letter));
  }
  return letters;
}
#endif

}  // namespace

std::string standard_spelling(std::string_view text) {
  std::u32string result;
  for (const char32_t c : small_letters(text)) {
    if (c != U' ' || !result.ends_with(U' ')) result += c;
  }
  return to_utf8(result);
}

}  // namespace gradus::demo
