// unpack ARCHIVE BUDGET: the program that opens students' archives, inside the sandbox.
//
// It prints "KIND TIME NAME" for each member that is no litter. A "file" is written into the
// current folder, under the number of its line, so that no name can lead anywhere. The others are
// "folder", "link" and "large". The exit status is 2 if the files come to more than BUDGET bytes.
#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>
#include <clocale>
#include <cstdlib>
#include <fstream>

#include "unpack/litter.hpp"

namespace tutor {
namespace {

// With forward slashes, and with nothing such as ".." in it.
std::string name_of(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  Strings parts = lines_of(
      replaced(replaced(replaced(printable(name != nullptr ? name : "?"), "\n", "?"), "\\", "\n"),
               "/", "\n"));
  std::erase_if(parts, [](const std::string& part) { return is_one_of(part, {"", ".", ".."}); });
  return join(parts, "/");
}

// A member may lie about its size, so this counts. Returns how much it has read, or -1.
std::int64_t copy_member(archive* reader, const std::string& to, std::int64_t limit) {
  std::ofstream file(to, std::ios::binary);
  std::array<char, 65536> block{};
  std::int64_t size = 0;
  while (size <= limit) {
    const la_ssize_t count = archive_read_data(reader, block.data(), block.size());
    if (count <= 0) return count == 0 && file.flush() ? size : -1;
    file.write(block.data(), count);
    size += count;
  }
  return size;
}

int unpack(const char* path, std::int64_t budget) {
  archive* reader = archive_read_new();
  archive_read_support_filter_gzip(reader);
  archive_read_support_format_zip_seekable(reader);  // which a zip that was cut short is not
  archive_read_support_format_tar(reader);
  archive_read_support_format_7zip(reader);
  if (archive_read_open_filename(reader, path, 65536) != ARCHIVE_OK) return 1;
  for (int line = 0; budget >= 0;) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status == ARCHIVE_EOF) return 0;
    if (status < ARCHIVE_WARN) return 1;
    const std::string name = name_of(entry);
    if (name.empty() || name.size() > 1000 || is_litter(name)) continue;
    const auto type = archive_entry_filetype(entry);
    std::string kind = type == AE_IFDIR ? "folder" : "link";
    budget -= 4096;
    if (type == AE_IFREG && archive_entry_hardlink(entry) == nullptr) {
      const std::int64_t limit =
          is_archive(name) || name.ends_with(".yml") ? largest_archive : largest_source;
      const std::int64_t size = copy_member(reader, std::to_string(line), limit);
      if (size < 0) return 1;
      kind = size > limit ? "large" : "file";
      budget -= size;
    }
    fmt::print("{} {} {}\n", kind, archive_entry_mtime(entry), name);
    ++line;
  }
  return 2;
}

}  // namespace
}  // namespace tutor

int main(int argc, char** argv) {
  // In any other locale, libarchive gives no name that has an accent.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "UTF-8");
  return argc == 3 ? tutor::unpack(argv[1], std::atoll(argv[2])) : 1;
}
