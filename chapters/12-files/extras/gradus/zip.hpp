// Zip archives, by way of libzip.
#pragma once

#include <gradus/function_ref.hpp>
#include <gradus/input.hpp>
#include <vector>

namespace gradus::detail {

/// Calls `visit` with the name and the contents of each file in the archive at `path`, which is
/// open as `archive`. It must read them to the end, where their checksum is checked.
void read_zip(const std::filesystem::path& path, const FileInput& archive,
              FunctionRef<void(const std::string&, Input&)> visit);

/// A file whose contents are these pieces, one after another.
struct ZipEntry {
  std::string name;
  std::vector<std::string_view> pieces;
};

/// Writes an uncompressed archive, all at once or not at all.
void write_zip(const std::filesystem::path& path, const std::vector<ZipEntry>& entries);

}  // namespace gradus::detail
