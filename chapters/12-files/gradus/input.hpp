// Bytes that come in order from a file, whose word for their number cannot be trusted.
#pragma once

#include <cstdio>
#include <filesystem>
#include <gradus/bytes.hpp>
#include <gradus/file_errors.hpp>
#include <memory>

namespace gradus::detail {

/// A stream of bytes that knows the most that it could still give.
class Input {
 public:
  virtual ~Input() = default;

  /// No more than this many bytes are left.
  std::uint64_t left() const { return left_; }
  /// Throws unless `count` more bytes could be there. The error says that `what` needs them.
  void require(std::uint64_t count, std::string_view what) const;

  /// Reads exactly `count` bytes, or throws.
  void read(char* out, std::uint64_t count);
  /// The same, into a string.
  std::string bytes(std::uint64_t count, std::string_view what = "a header");
  /// Reads an unsigned number of `width` bytes.
  std::uint64_t number(int width, std::endian order = std::endian::little);
  /// Throws if there is anything more to read.
  void expect_end();

  /// Reads from 1 to `most` bytes and says how many, or returns 0 at the end.
  virtual std::uint64_t read_some(char* out, std::uint64_t most) = 0;

 protected:
  std::uint64_t left_ = 0;
};

/// A plain file, or a part of one. A copy reads on from the same place, by itself.
class FileInput : public Input {
 public:
  /// The whole file, which must not be empty.
  explicit FileInput(const std::filesystem::path& path);

  /// What remains after the next `count` bytes.
  FileInput after(std::uint64_t count) const;
  /// Only the next `count` bytes.
  FileInput first(std::uint64_t count) const;
  /// Whether these bytes come next. It does not move on.
  bool starts_with(std::string_view magic) const;
  /// Throws, saying that this is not `format`, and what it seems to be instead.
  [[noreturn]] void refuse_as(std::string_view format) const;

  std::uint64_t read_some(char* out, std::uint64_t most) override;

 private:
  std::shared_ptr<std::FILE> file_;
  std::uint64_t position_ = 0;
};

/// At its very best, deflate spends 2 bits on 258 bytes.
inline constexpr int best_deflation = 1032;

/// The bytes that the gzip file `packed` expands to.
std::unique_ptr<Input> inflated(const FileInput& packed);

/// Opens a file for `parse`, and puts the file's name in any error.
template <class Parse>
auto parse_file(const std::filesystem::path& path, const Parse& parse) {
  if (path.empty()) throw FileError("cannot read a file whose name is empty");
  return in_context("cannot read " + path.string(), [&] { return parse(FileInput(path)); });
}

}  // namespace gradus::detail
