#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <gradus/error.hpp>
#include <gradus/text.hpp>
#include <gradus/unicode.hpp>
#include <memory>
#include <system_error>

namespace gradus {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

[[noreturn]] void refuse(const std::string& source, const std::string& cause) {
  throw FileError("cannot read {}: {}", source, cause);
}

std::string describe_system_error(int number) {
  if (number == ENOENT) {
    return "there is no such file";
  }
  return number == EISDIR ? "it is a folder, not a file" : std::generic_category().message(number);
}

void refuse_known_formats(std::string_view bytes, const std::string& source) {
  struct Format {
    std::string_view signature;
    const char* cause;
  };
  static constexpr std::array<Format, 5> formats = {{
      {"PK\x03\x04", "it is a zip archive (as .xlsx and .docx are); unpack it or save it as text"},
      {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
      {"%PDF-", "it is a PDF document; save it as plain text"},
      {"{\\rtf", "it is an RTF document; save it as plain text"},
      {"\xD0\xCF\x11\xE0", "it is an Office document (.xls or .doc); save it as plain text"},
  }};
  for (const Format& format : formats) {
    if (bytes.starts_with(format.signature)) {
      refuse(source, format.cause);
    }
  }
}

// Turns bytes into text a block at a time, so that only the text is ever held whole.
class Decoder {
 public:
  Decoder(const std::string& source, const std::string& encoding, std::size_t expected_size)
      : source_(source), encoding_(encoding) {
    text_.reserve(expected_size);
    // To iconv no name means the locale's, and a slash starts an order such as "drop bad bytes".
    const bool is_name = !encoding.empty() && encoding.find('/') == std::string::npos;
    converter_ = iconv_open("UTF-8", is_name ? encoding.c_str() : "no name");
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw ValueError("there is no encoding called '{}'; `iconv -l` lists them", encoding);
    }
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { iconv_close(converter_); }

  void add(std::string_view bytes) {
    if (text_.empty()) refuse_known_formats(bytes, source_);
    waiting_ += bytes;
    char* next = waiting_.data();
    std::size_t left = waiting_.size();
    convert(&next, &left);
    waiting_.erase(0, waiting_.size() - left);
  }

  std::string finish() {
    if (!waiting_.empty()) refuse_line();
    convert(nullptr, nullptr);  // some encodings hold a letter back, in case an accent follows
    if (text_.empty()) refuse(source_, "it is empty");
    return std::move(text_);
  }

 private:
  void convert(char** next, std::size_t* left) {
    std::array<char, 16384> block{};
    for (int problem = E2BIG; problem == E2BIG;) {
      char* end = block.data();
      std::size_t room = block.size();
      problem = iconv(converter_, next, left, &end, &room) == SIZE_MAX ? errno : 0;
      append({block.data(), block.size() - room});
      if (problem == EILSEQ) refuse_line();
    }
  }

  void append(std::string_view utf8) {
    for (std::size_t start = 0, end = 0; start < utf8.size(); start = end) {
      const char32_t c = next_code_point(utf8, end).value_or(0);
      if (c == 0) refuse_line();  // as in a binary file, or in UTF-16 that is read as bytes
      const bool is_mark = c == 0xFEFF && text_.empty();
      if (c == '\r') {
        text_ += '\n';
      } else if (!is_mark && !(c == '\n' && previous_ == '\r')) {
        text_ += utf8.substr(start, end - start);
      }
      previous_ = c;
    }
  }

  [[noreturn]] void refuse_line() const {
    throw FileError(
        "cannot read {}: line {} is not {} text. Unless it is a binary file, save it as UTF-8, or "
        "set the option encoding to what it was saved in, as in --encoding windows-1252 or UTF-16",
        source_, std::count(text_.begin(), text_.end(), '\n') + 1, encoding_);
  }

  std::string source_, encoding_;
  iconv_t converter_;
  std::string waiting_;  // the first bytes of a character whose last are in the next block
  std::string text_;
  char32_t previous_ = 0;
};

}  // namespace

std::string read_text(const std::filesystem::path& path, const std::string& encoding,
                      std::size_t max_bytes) {
  if (path.empty()) throw FileError("cannot read a file whose name is empty");
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(path, describe_system_error(errno));
  const std::string too_long =
      "it is longer than the limit of " + std::to_string(max_bytes) + " bytes, or has no end";
  std::error_code has_no_size;  // as a pipe has none
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size && size > max_bytes) refuse(path, too_long);

  Decoder decoder(path, encoding, has_no_size ? 0 : size);
  std::vector<char> block(65536);
  for (std::size_t total = 0; std::feof(file.get()) == 0;) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) refuse(path, describe_system_error(errno));
    total += count;
    if (total > max_bytes) refuse(path, too_long);
    decoder.add({block.data(), count});
  }
  return decoder.finish();
}

std::string decode_text(std::string_view bytes, const std::string& source,
                        const std::string& encoding) {
  Decoder decoder(source, encoding, bytes.size());
  decoder.add(bytes);
  return decoder.finish();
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
