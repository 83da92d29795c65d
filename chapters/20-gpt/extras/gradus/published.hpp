// Models that can be downloaded by name, and exactly what their files are.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace gradus {

/// One file of a published model.
struct PublishedFile {
  std::string repository;
  std::string commit;
  std::string name;
  std::uintmax_t bytes = 0;
  std::string sha256;
};

/// None if no model has this name. The list is our own, or the file that `GRADUS_MODELS` names.
std::vector<PublishedFile> published_files(const std::string& model);

namespace detail {

std::string_view published_list();
// In hexadecimal, as computed by CMake, which whoever built the library has.
std::string sha256_by_cmake(const std::filesystem::path& file);

}  // namespace detail

/// Whether to download, and how.
struct DownloadOptions {
  /// Hears how much would come from where, and says whether it may. By default nothing may.
  std::function<bool(const std::string& offer)> allow{};
  /// Is called every few milliseconds, and may throw to stop the download.
  std::function<void()> meanwhile = [] {};
  /// A file's SHA-256, in hexadecimal.
  std::function<std::string(const std::filesystem::path&)> sha256_of = detail::sha256_by_cmake;
};

/// The model's folder in the user's cache, whose files have been found to be the published ones.
std::filesystem::path published_folder(const std::string& name,
                                       const DownloadOptions& options = {});

}  // namespace gradus
