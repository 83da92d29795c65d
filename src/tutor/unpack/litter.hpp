// What the tutor and the unpacker both know of a sent file from its name alone.
#pragma once

#include <cstdint>

#include "strings.hpp"

namespace tutor {

inline constexpr std::int64_t largest_source = std::int64_t{1} << 20;
inline constexpr std::int64_t largest_archive = std::int64_t{500} << 20;

// "ana" for "ana.zip" or "ana.tar.gz". Any other name comes back as it is.
inline std::string without_archive_ending(const std::string& name) {
  for (const std::string_view ending : {".zip", ".tar.gz", ".tgz", ".tar", ".7z"}) {
    if (lower_case(name).ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

inline bool is_archive(const std::string& name) { return without_archive_ending(name) != name; }

// Whether it is in what tools leave behind: .gradus and other hidden folders, build, __MACOSX.
// Somebody with only one name may have a full stop for the other.
inline bool is_litter(const std::string& path) {
  for (const std::filesystem::path& each : std::filesystem::path(path)) {
    const std::string part = each;
    const bool is_name =
        part.starts_with(". ") || (contains(part, "_assignsubmission_") && !part.starts_with("._"));
    if ((part.starts_with('.') && !is_name) || part.starts_with("cmake-build-") ||
        is_one_of(part, {"build", "__MACOSX"})) {
      return true;
    }
  }
  return false;
}

}  // namespace tutor
