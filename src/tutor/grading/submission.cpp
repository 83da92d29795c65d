#include "grading/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <gradus/error.hpp>
#include <regex>

namespace tutor {
namespace {

// Opens archives within archives, up to a point.
void open_archives(const Unpacker& unpacker, SentFiles& files, const fs::path& scratch) {
  constexpr int most_archives = 20;
  std::int64_t budget = largest_archive;
  int opened = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const SentFile archive = files[i];
    if (!is_archive(archive.name) || !archive.problem.empty()) continue;
    try {
      if (++opened > most_archives) throw std::runtime_error("there are too many archives");
      for (SentFile& file : unpacker.open(archive.file, scratch / std::to_string(opened), budget)) {
        file.name = archive.name + "/" + file.name;
        file.when.first = archive.when.first;
        files.push_back(file);
      }
    } catch (const std::runtime_error& error) {
      files[i].problem = error.what();
    }
  }
}

// Canvas calls a second upload strides-1.cpp, a browser strides (1).cpp, Notepad strides.cpp.txt.
std::string plain_name(const fs::path& path) {
  static const std::regex additions(R"((-\d+| ?\(\d+\))*(\.[ch]\w*)(\.txt)?$)");
  return std::regex_replace(path.filename().string().substr(0, 255), additions, "$2");
}

// In a whole workspace, another chapter or a lesson may have a file of the same name.
bool is_version_of(const std::string& sent, const fs::path& path) {
  const std::string name = "/" + lower_case(sent);
  const std::string wanted = lower_case(path);
  if (name.ends_with("/" + wanted)) return true;
  if (!contains(name, lower_case(path.stem())) || plain_name(name) != plain_name(wanted))
    return false;
  static const std::regex in_chapter(R"(/chapters/\d\d-[^/]+/[^/]+/)");
  std::smatch folder;
  return !std::regex_search(name, folder, in_chapter) || ("/" + wanted).starts_with(folder.str());
}

std::string source_text(const SentFile& sent) {
  if (!sent.problem.empty()) throw gradus::FileError("cannot read {}: {}", sent.name, sent.problem);
  try {
    const auto size = static_cast<std::int64_t>(fs::file_size(sent.file));
    if (size == 0 && !contains_any(sent.name, {".cpp", ".comp"}))
      return "";  // a header may well be empty
    if (size <= largest_source) return read_source(sent.file);
    throw gradus::FileError("cannot read {}: it is longer than the limit of {} bytes", sent.name,
                            largest_source);
  } catch (const std::runtime_error& error) {
    throw gradus::FileError(replaced(error.what(), sent.file.string(), sent.name));
  }
}

// The latest upload wins. Within it, copies that agree are one version, and one that is in its
// place beats one that is not. The untouched starter gives way to any other.
void choose_version(const SentFiles& files, const std::string& path, const std::string& starter,
                    Submission& submission) {
  using Rank = std::tuple<bool, decltype(SentFile::when), bool>;
  std::map<Rank, Files> names_by_text;
  std::string unreadable;
  for (const SentFile& file : files) {
    if (!is_version_of(file.name, path)) continue;
    try {
      const std::string text = source_text(file);
      const bool in_place = ("/" + file.name).ends_with("/" + path);
      names_by_text[{text != starter, file.when, in_place}].emplace(text, file.name);
    } catch (const gradus::FileError& error) {
      unreadable = error.what();
    }
  }
  const Files best = names_by_text.empty() ? Files() : names_by_text.rbegin()->second;
  Strings names;
  for (const auto& [text, name] : best) names.push_back(name);
  std::sort(names.begin(), names.end());
  if (names.size() > 1) {
    submission.problems[path] = "it is ambiguous which to mark: " + join(names, " or ");
  } else if (!unreadable.empty() && (best.empty() || best.contains(starter))) {
    submission.problems[path] = unreadable;
  } else if (!best.empty()) {
    submission.sources[path] = best.begin()->first;
  }
}

// mine.hpp, and the code that lies with it in the latest upload. Loose uploads all lie together.
Strings library_paths(SentFiles& files) {
  const SentFile* latest = nullptr;
  for (const SentFile& file : files) {
    if (!is_version_of(file.name, "mine/mine.hpp") || contains("/" + file.name, "/kept/")) continue;
    if (latest == nullptr || file.when > latest->when) latest = &file;
  }
  Strings paths = {"mine/mine.hpp"};
  std::erase_if(files,
                [&, when = latest == nullptr ? SentFile().when : latest->when,
                 loose = latest == nullptr || !contains(latest->name, "/")](const SentFile& file) {
                  return contains("/" + file.name, "/kept/") ||
                         (loose ? contains(file.name, "/") : file.when != when);
                });
  for (const SentFile& header : files) {
    if (!is_version_of(header.name, paths.front())) continue;
    const std::string folder = header.name.substr(0, header.name.rfind('/') + 1);
    for (const SentFile& file : files) {
      const fs::path path = "mine/" + file.name.substr(std::min(folder.size(), file.name.size()));
      const std::string name = folder.empty() ? plain_name(path) : path.filename().string();
      const std::string ending = fs::path(name).extension();
      if (file.name.starts_with(folder) && (ending == ".cpp" || ending.starts_with(".h")) &&
          ending != ".html") {
        paths.push_back(path.parent_path() / name);
      }
    }
  }
  return paths;
}

}  // namespace

Submission find_submission(const Assignment& assignment, const Unpacker& unpacker, SentFiles sent) {
  const TemporaryFolder scratch;
  fs::permissions(scratch.path(), fs::perms::others_exec,
                  fs::perm_options::add);  // for the unpacker
  open_archives(unpacker, sent, scratch.path());
  Submission submission;
  for (const SentFile& file : sent) {
    const bool container = is_archive(file.name) || file.name.empty() || file.name.ends_with('/');
    if (container && !file.problem.empty()) {
      submission.unopened.push_back(fmt::format("cannot open {}: {}", file.name, file.problem));
    }
  }
  Strings paths = assignment.empty ? library_paths(sent) : Strings();
  for (const auto& [path, starter] : assignment.starters) paths.push_back(path);
  for (std::size_t i = 0; i < std::min<std::size_t>(paths.size(), 1000); ++i) {
    const auto starter = assignment.starters.find(paths[i]);
    choose_version(sent, paths[i], starter == assignment.starters.end() ? "" : starter->second,
                   submission);
    if (!submission.sources.contains(paths[i])) continue;
    for (const fs::path& helper : helper_paths(paths[i], submission.sources[paths[i]])) {
      const bool inside = helper.is_relative() && helper.has_filename() && !is_litter(helper);
      if (inside && !is_one_of(helper.string(), paths)) paths.push_back(helper);
    }
  }
  return submission;
}

}  // namespace tutor
