// Whole files, their fingerprints, and scratch folders.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tutor {

namespace fs = std::filesystem;

// The file's bytes, or an error that names it.
std::string read_file(const fs::path& file);

// C++ with LF line ends and no byte-order mark. It is not decoded: to a compiler, a comment may
// hold any bytes. Throws gradus::FileError if it is something that no compiler reads.
std::string read_source(const fs::path& file);

// Makes any folders on the way. The file is never seen half written.
void write_file(const fs::path& file, std::string_view bytes);

// Every file at any depth, relative to `folder` and in order. None if there is no such folder.
std::vector<fs::path> files_under(const fs::path& folder);

// Whether `path` is `folder` or lies inside it.
bool is_within(const fs::path& path, const fs::path& folder);

// A short name for a text, which does not depend on its line ends.
std::string fingerprint(std::string_view text);
// The same for a file. It is empty if there is no such file.
std::string fingerprint_of(const fs::path& file);

// A new, private folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace tutor
