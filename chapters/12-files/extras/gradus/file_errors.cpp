#include <gradus/file_errors.hpp>
#include <gradus/unicode.hpp>

namespace gradus::detail {

std::string excerpt(std::string_view text) {
  std::string shown;
  std::size_t position = 0;
  while (position < text.size() && shown.size() < 100) {
    const char32_t c = next_code_point(text, position).value_or(U'?');
    shown += c < 0x20 || (c >= 0x7F && c < 0xA0) ? "?" : to_utf8(c);
  }
  return "'" + shown + (position < text.size() ? "...'" : "'");
}

}  // namespace gradus::detail
