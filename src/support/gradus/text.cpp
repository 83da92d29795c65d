#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <memory>
#include <system_error>

namespace gradus {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void refuse(const std::string& source, const std::string& cause) {
  throw FileError("cannot read {}: {}", source, cause);
}

std::string describe_system_error(int number) {
  if (number == ENOENT) return "there is no such file";
  return number == EISDIR ? "it is a folder, not a file" : std::generic_category().message(number);
}

void refuse_known_formats(std::string_view bytes, const std::string& source) {
  static constexpr std::array<std::array<const char*, 2>, 5> formats = {{
      {"PK\x03\x04", "it is a zip archive (as .xlsx and .docx are); unpack it or save it as text"},
      {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
      {"%PDF-", "it is a PDF document; save it as plain text"},
      {"{\\rtf", "it is an RTF document; save it as plain text"},
      {"\xD0\xCF\x11\xE0", "it is an Office document (.xls or .doc); save it as plain text"},
  }};
  for (const auto& [signature, cause] : formats) {
    if (bytes.starts_with(signature)) refuse(source, cause);
  }
}

// A text that grows, with LF line ends and no byte-order mark.
struct TidyText {
  std::string text;
  char32_t previous = 0;

  // Fails at what is no character, or at a zero, as in a binary file or UTF-16 taken for bytes.
  bool add(std::string_view utf8) {
    for (std::size_t start = 0, end = 0; start < utf8.size(); start = end) {
      const char32_t c = next_code_point(utf8, end).value_or(0);
      if (c == 0) return false;
      const bool is_spare = (c == 0xFEFF && text.empty()) || (c == '\n' && previous == '\r');
      if (!is_spare) text += c == '\r' ? "\n" : utf8.substr(start, end - start);
      previous = c;
    }
    return true;
  }
};

// Decodes a block at a time, so that only the text is ever held whole. `size` is a hint.
std::string decode_file(const OpenFile& file, const std::string& source,
                        const std::string& encoding, std::size_t size, std::size_t max_bytes) {
  if (!file) refuse(source, describe_system_error(errno));
  // To iconv no name means the locale's, and a slash starts an order such as "drop bad bytes".
  const bool is_name = !encoding.empty() && encoding.find('/') == std::string::npos;
  iconv_t converter = iconv_open("UTF-8", is_name ? encoding.c_str() : "no name");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw ValueError("there is no encoding called '{}'; `iconv -l` lists them", encoding);
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> owner(converter,
                                                                                iconv_close);

  TidyText result;
  result.text.reserve(std::min(size, max_bytes));
  std::vector<char> in(16384), out(16 * in.size());  // no encoding makes more of one byte
  for (std::size_t total = 0, left = 0, count = 1; count > 0; total += count) {
    count = std::fread(in.data() + left, 1, in.size() - left, file.get());
    if (std::ferror(file.get()) != 0) refuse(source, describe_system_error(errno));
    if (total == 0) refuse_known_formats({in.data(), count}, source);
    if (std::max(size, total + count) > max_bytes) {
      throw FileError("cannot read {}: it is longer than the limit of {} bytes, or has no end",
                      source, max_bytes);
    }
    char *next = in.data(), *end = out.data();
    std::size_t room = out.size();
    left += count;
    // Given no input, iconv hands over a letter that it had kept in case an accent followed.
    const bool failed =
        iconv(converter, left > 0 ? &next : nullptr, &left, &end, &room) == SIZE_MAX;
    const bool goes_on = errno == EINVAL && count > 0;  // a character lies across two blocks
    if (!result.add({out.data(), out.size() - room}) || (failed && !goes_on)) {
      throw FileError(
          "cannot read {}: line {} is not {} text. Unless it is a binary file, save it as UTF-8, "
          "or "
          "set the option encoding to what it was saved in, as in --encoding windows-1252 or "
          "UTF-16",
          source, std::count(result.text.begin(), result.text.end(), '\n') + 1, encoding);
    }
    std::memmove(in.data(), next, left);
  }
  if (result.text.empty()) refuse(source, "it is empty");
  return std::move(result.text);
}

}  // namespace

std::string read_text(const std::filesystem::path& path, const std::string& encoding,
                      std::size_t max_bytes) {
  if (path.empty()) throw FileError("cannot read a file whose name is empty");
  std::error_code has_no_size;  // as a pipe has none
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  const OpenFile file(std::fopen(path.c_str(), "rb"), std::fclose);
  return decode_file(file, path, encoding, has_no_size ? 0 : size, max_bytes);
}

std::string decode_text(std::string_view bytes, const std::string& source,
                        const std::string& encoding) {
  if (bytes.empty()) refuse(source, "it is empty");
  const OpenFile file(fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "rb"), std::fclose);
  return decode_file(file, source, encoding, bytes.size(), bytes.size());
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace gradus
