#include "files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <gradus/error.hpp>
#include <sstream>
#include <system_error>

#include "strings.hpp"

namespace tutor {

std::string read_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || fs::is_directory(file)) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

std::string read_source(const fs::path& file) {
  std::string bytes = replaced(replaced(read_file(file), "\r\n", "\n"), "\r", "\n");
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.empty()) throw gradus::FileError("cannot read {}: it is empty", file.string());
  if (bytes.find('\0') == std::string::npos) return bytes;
  throw gradus::FileError("cannot read {}: it is binary or UTF-16; save it as UTF-8",
                          file.string());
}

void write_file(const fs::path& file, std::string_view bytes) {
  if (file.has_parent_path()) fs::create_directories(file.parent_path());
  const fs::path draft = file.string() + ".draft" + std::to_string(getpid());
  std::ofstream stream(draft, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream) {
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
  }
  fs::rename(draft, file);
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path way = fs::relative(fs::absolute(path), folder);
  return !way.empty() && *way.begin() != "..";
}

// FNV-1a, since std::hash differs between systems and a workspace travels.
std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text.substr(0, text.find_last_not_of("\r\n") + 1)) {
    if (byte != '\r') hash = (hash ^ byte) * 0x100000001b3;
  }
  return fmt::format("{:016x}", hash);
}

std::string fingerprint_of(const fs::path& file) {
  try {
    return fingerprint(read_file(file));
  } catch (const std::runtime_error&) {
    if (fs::is_regular_file(file)) return fingerprint(read_file(file));  // an editor was saving it
    return "";
  }
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "gradus-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make the folder " + name);
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace tutor
