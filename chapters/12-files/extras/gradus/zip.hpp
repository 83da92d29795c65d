// As much of the zip format as npz needs. An archive is its files, each after a small header, then
// a directory of them, then a record that says where the directory is. A field too narrow for its
// number is all ones, and the number goes in a "zip64" extension.
#pragma once

#include <gradus/atomic_file.hpp>
#include <gradus/function_ref.hpp>
#include <gradus/input.hpp>
#include <vector>

namespace gradus::detail {

/// The bytes with which each kind of record begins.
inline constexpr std::string_view zip_file_magic = "PK\3\4", zip_entry_magic = "PK\1\2",
                                  zip_end_magic = "PK\5\6", zip64_end_magic = "PK\6\6",
                                  zip64_locator_magic = "PK\6\7";

/// Calls `visit` with the name and the contents of each file in the archive, which must read them
/// to the end. Then it checks their checksum.
void read_zip(const FileInput& archive, FunctionRef<void(const std::string&, Input&)> visit);

/// Writes an uncompressed archive.
class ZipWriter {
 public:
  /// Starts an archive, which appears at `path` on `commit`.
  explicit ZipWriter(const std::filesystem::path& path) : file_(path) {}

  /// Adds a file whose contents are these pieces, one after another.
  void add(const std::string& name, const std::vector<std::string_view>& pieces);
  /// Writes the directory, and puts the archive in its place.
  void commit();

 private:
  AtomicFile file_;
  std::string directory_;
  std::uint64_t count_ = 0;
};

}  // namespace gradus::detail
