#include "grading/sent_files.hpp"

#include <algorithm>
#include <sstream>

#include "build.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr const char* not_plain = "it is a link or a device, not a file";

void list_folder(const fs::path& folder, const std::string& prefix, SentFiles& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = prefix + entry->path().filename().string();
    std::error_code unknown;
    const fs::file_status status = entry->symlink_status(unknown);
    if (is_litter(name)) continue;
    if (fs::is_directory(status)) {
      files.push_back({name + "/"});
      list_folder(entry->path(), name + "/", files);
    } else {
      files.push_back({name, entry->path(), fs::is_regular_file(status) ? "" : not_plain});
    }
  }
  if (error) files.push_back({prefix, {}, error.message()});
}

}  // namespace

SentFiles files_in_folder(const fs::path& folder) {
  SentFiles files;
  list_folder(folder, "", files);
  std::sort(files.begin(), files.end(), [](auto& a, auto& b) { return a.name < b.name; });
  return files;
}

Unpacker::Unpacker(const Course& course, const Sandbox& sandbox)
    : program_(course.build / "bin/unpack"), sandbox_(sandbox) {
  build(course, {"unpack"});
}

SentFiles Unpacker::open(const fs::path& archive, const fs::path& to, std::int64_t& budget) const {
  fs::create_directories(to);
  const Outcome outcome =
      capture(sandbox_.confined({{program_, fs::canonical(archive), std::to_string(budget)},
                                 to,
                                 {},
                                 {120, 600, 1024 * mebibyte, 256 * mebibyte}}));
  if (outcome.timed_out || outcome.flooded || outcome.status == 2) {
    throw UsageError("it is too large to unpack");
  }
  if (!outcome.ok()) throw UsageError("it is damaged, has a password, or is no archive");

  SentFiles files;
  std::int64_t packed = 0;
  for (const std::string& line : outcome.lines) {
    std::istringstream fields(line);
    std::string kind;
    std::int64_t time = 0;
    SentFile sent{"", to / std::to_string(files.size())};
    std::getline((fields >> kind >> time).ignore(), sent.name);
    packed = std::max(packed, time);
    if (kind == "folder") {
      sent.name += "/";
    } else if (kind != "file" || !fs::is_regular_file(fs::symlink_status(sent.file))) {
      sent.problem = kind == "large" ? "it is too large" : not_plain;
    } else {
      budget -= static_cast<std::int64_t>(fs::file_size(sent.file));
    }
    files.push_back(sent);
  }
  for (SentFile& file : files) file.when.second = packed;
  return files;
}

}  // namespace tutor
