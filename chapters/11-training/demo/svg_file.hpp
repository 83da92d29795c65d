// Saving a picture without harming whatever else has its name.
#pragma once

#include <filesystem>
#include <fstream>
#include <gradus/error.hpp>

namespace gradus::demo {

// Whether the first tag, after any <?...?> and <!...>, is <svg>.
inline bool is_svg_file(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  std::string head(4096, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  size_t at = head.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  while (at != std::string::npos &&
         (head.compare(at, 2, "<?") == 0 || head.compare(at, 2, "<!") == 0)) {
    at = head.find('<', head.find(head.compare(at, 4, "<!--") == 0 ? "-->" : ">", at));
  }
  return at != std::string::npos && head.compare(at, 4, "<svg") == 0;
}

// Throws unless `path` is an SVG, or a new name in a folder that exists.
inline void check_svg_path(const std::filesystem::path& path) {
  if (path.empty()) throw FileError("the picture needs a file name");
  if (std::filesystem::exists(path) && !is_svg_file(path)) {
    throw FileError("'{}' exists and is not an SVG, so it will not be overwritten", path.string());
  }
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path())) {
    throw FileError("there is no folder '{}' to save the picture in", path.parent_path().string());
  }
}

// The same, for a picture that is no earlier picture's successor, and must replace nothing.
inline void check_new_svg_path(const std::filesystem::path& path) {
  check_svg_path(path);
  if (std::filesystem::exists(path)) {
    throw FileError("'{}' exists, and will not be overwritten. Name another file", path.string());
  }
}

inline void save_svg(const std::filesystem::path& path, const std::string& document) {
  check_svg_path(path);
  std::ofstream file(path, std::ios::binary);
  if (!(file << document << std::flush)) throw FileError("cannot write '{}'", path.string());
}

}  // namespace gradus::demo
