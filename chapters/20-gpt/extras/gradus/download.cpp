#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <gradus/error.hpp>
#include <gradus/progress.hpp>
#include <gradus/published.hpp>
#include <private/other_programs.hpp>

namespace gradus {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

fs::path cache_folder() {
  if (!variable("XDG_CACHE_HOME").empty()) return fs::path(variable("XDG_CACHE_HOME")) / "gradus";
  if (!variable("HOME").empty()) return fs::path(variable("HOME")) / ".cache" / "gradus";
  throw FileError("there is nowhere to keep the model: set HOME or XDG_CACHE_HOME");
}

// While this lives, another run that wants to download must wait.
class DownloadTurn {
 public:
  explicit DownloadTurn(const fs::path& cache) : folder_(open(cache.c_str(), O_RDONLY)) {
    if (flock(folder_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    fmt::print(stderr, "Waiting for another download to end\n");
    flock(folder_, LOCK_EX);
  }
  ~DownloadTurn() { close(folder_); }
  DownloadTurn(const DownloadTurn&) = delete;
  DownloadTurn& operator=(const DownloadTurn&) = delete;

 private:
  int folder_;
};

std::uintmax_t bytes_at(const fs::path& path) {
  std::error_code absent;
  const std::uintmax_t bytes = fs::file_size(path, absent);
  return absent ? 0 : bytes;
}

int64_t in_megabytes(std::uintmax_t bytes) { return static_cast<int64_t>(bytes / 1'000'000); }

bool is_genuine(const fs::path& path, const PublishedFile& file, const DownloadOptions& options) {
  return bytes_at(path) == file.bytes && options.sha256_of(path) == file.sha256;
}

// An empty file beside it says that a file has been checked, which for GPT-2 takes seconds.
fs::path mark_of(const fs::path& folder, const PublishedFile& file) {
  return folder / (".checked-" + file.sha256);
}

void check_cached(const fs::path& folder, const PublishedFile& file,
                  const DownloadOptions& options) {
  if (fs::exists(mark_of(folder, file))) return;
  if (!is_genuine(folder / file.name, file, options)) {
    throw FileError("{} is not the published file. Delete {} to download it afresh",
                    (folder / file.name).string(), folder.string());
  }
  std::ofstream(mark_of(folder, file)).close();
}

void fetch(const std::string& site, const PublishedFile& file, const fs::path& folder,
           const DownloadOptions& options) {
  const std::string url =
      fmt::format("{}/{}/resolve/{}/{}", site, file.repository, file.commit, file.name);
  const fs::path path = folder / file.name;
  if (const std::uintmax_t before = bytes_at(path); before < file.bytes) {
    const int64_t total = 1 + in_megabytes(file.bytes - before);
    Progress progress(file.name, total);
    detail::fetch_rest(url, path, file.bytes, [&] {
      options.meanwhile();
      const int64_t done = in_megabytes(std::max(bytes_at(path), before) - before);
      if (done < total) progress.update(done, fmt::format("{} MB", in_megabytes(bytes_at(path))));
    });
    progress.update(total);
  }
  if (!is_genuine(path, file, options)) {
    fs::remove(path);
    throw FileError("{} is not the published file, whose SHA-256 is {}", url, file.sha256);
  }
  std::ofstream(mark_of(folder, file)).close();
}

void download(const std::string& name, const fs::path& folder, const DownloadOptions& options) {
  const std::vector<PublishedFile> files = published_files(name);
  std::string site = variable("HF_ENDPOINT", "https://huggingface.co");
  if (site.ends_with('/')) site.pop_back();
  std::uintmax_t bytes = 0;
  for (const PublishedFile& file : files) bytes += file.bytes;
  const std::string offer = fmt::format("{} MB from {}/{} into {}", in_megabytes(bytes), site,
                                        files.front().repository, folder.string());
  if (!options.allow || !options.allow(offer)) {
    throw FileError("the model is not here yet. Allow a download, of {}", offer);
  }
  fs::create_directories(folder.parent_path());
  const DownloadTurn turn(folder.parent_path());
  if (fs::exists(folder)) return;  // another run was quicker

  // The files gather under another name, so a folder with the model's name is always whole.
  const fs::path partial = folder.string() + ".partial";
  fs::create_directories(partial);
  try {
    for (const PublishedFile& file : files) fetch(site, file, partial, options);
  } catch (const Error& error) {
    throw FileError("the download of {} failed: {}\nRun this again to go on from what is in {}",
                    name, error.what(), partial.string());
  }
  fs::rename(partial, folder);
}

}  // namespace

fs::path published_folder(const std::string& name, const DownloadOptions& options) {
  if (published_files(name).empty()) throw ValueError("no published model is called {}", name);
  fs::path folder = fs::absolute(cache_folder() / name);
  if (!fs::exists(folder)) download(name, folder, options);
  for (const PublishedFile& file : published_files(name)) check_cached(folder, file, options);
  return folder;
}

}  // namespace gradus
