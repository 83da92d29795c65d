// Replacing a file all at once, or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace gradus {

/// A file that appears at its path only when it is whole. Until `commit`, the bytes go to
/// `.NAME.partial` beside it, so a full disk, a kill or a power cut leaves the old file as it was.
/// If a kill leaves the temporary behind, the next save to the same path takes it over.
class AtomicFile {
 public:
  /// Follows symbolic links, and keeps the old file's permissions. Throws `FileError` if `path` is
  /// read-only or not a plain file, if its folder is missing, or if it is being saved already.
  explicit AtomicFile(const std::filesystem::path& path);
  /// Without a `commit`, removes the temporary.
  ~AtomicFile();

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Writes `bytes`, without buffering. After a failure, nothing more can be written or committed.
  void write(std::string_view bytes);
  /// How many bytes have been written.
  std::int64_t size() const { return size_; }
  /// Where the next ones go: at the end, unless `seek` has said otherwise.
  std::int64_t position() const { return position_; }
  /// Makes them go there, over any that have been written.
  void seek(std::int64_t position);
  /// Waits until the bytes are on the disk, then puts the file in the old one's place.
  void commit();

 private:
  void check_replaceable();
  void claim_temporary();
  void discard();
  void check_open();
  void check(std::int64_t status);  // of a system call, which is negative if it failed
  [[noreturn]] void fail(std::string_view cause);

  std::filesystem::path path_;    // as the caller spelt it
  std::filesystem::path target_;  // with its links followed
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  std::int64_t size_ = 0;
  std::int64_t position_ = 0;
};

}  // namespace gradus
