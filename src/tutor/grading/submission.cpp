#include "grading/submission.hpp"

#include <fmt/format.h>

#include <gradus/error.hpp>
#include <regex>

#include "exercises/starter.hpp"

namespace tutor {
namespace {

// Opens archives within archives, up to a point.
SentFiles with_archives_opened(const Unpacker& unpacker, SentFiles files, const fs::path& scratch) {
  constexpr int most_archives = 20;
  std::uintmax_t budget = std::uintmax_t{500} << 20;
  int opened = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const SentFile archive = files[i];
    if (!is_archive(archive.name) || is_litter(archive.name) || !archive.problem.empty()) continue;
    try {
      if (++opened > most_archives) throw std::runtime_error("there are too many archives");
      const fs::path to = scratch / std::to_string(opened);
      for (SentFile& file : unpacker.open(archive.file, to, budget)) {
        file.name = archive.name + "/" + file.name;
        files.push_back(file);
      }
    } catch (const std::runtime_error& error) {
      files[i].problem = error.what();
    }
  }
  return files;
}

// Canvas calls a second upload strides-1.cpp, a browser strides (1).cpp, Notepad strides.cpp.txt.
bool is_version_of(const std::string& path, const std::string& file, const Chapter& chapter) {
  static const std::regex ending(R"((-\d+| ?\(\d+\))*\.cpp(\.txt)?)");
  static const std::regex chapter_name(R"(\d\d-.+)");
  const Strings parts = parts_of(lower_case(path));
  const Strings wanted = parts_of(lower_case(file));
  const std::string stem = fs::path(wanted.back()).stem();
  if (path.ends_with('/') || is_litter(path) || !parts.back().starts_with(stem) ||
      !std::regex_match(parts.back().substr(stem.size()), ending)) {
    return false;
  }
  // In a whole workspace, another chapter or a lesson may have a file of the same name.
  for (std::size_t i = 1; i + 2 < parts.size(); ++i) {
    if (parts[i - 1] == "chapters" && std::regex_match(parts[i], chapter_name)) {
      return parts[i] == chapter.name && parts[i + 1] == wanted.front();
    }
  }
  return true;
}

std::string source_text(const SentFile& sent) {
  if (!sent.problem.empty()) throw gradus::FileError("cannot read {}: {}", sent.name, sent.problem);
  try {
    if (fs::file_size(sent.file) <= largest_source) return read_source(sent.file);
    throw gradus::FileError("cannot read {}: it is longer than the limit of {} bytes", sent.name,
                            largest_source);
  } catch (const std::runtime_error& error) {
    throw gradus::FileError(replaced(error.what(), sent.file.string(), sent.name));
  }
}

// Copies that agree are one version, and the untouched starter gives way to any other.
void choose_version(const SentFiles& candidates, const std::string& file,
                    const std::string& starter, Submission& submission) {
  std::map<std::string, std::string> name_by_text;
  std::string unreadable;
  for (const SentFile& candidate : candidates) {
    try {
      name_by_text.emplace(source_text(candidate), candidate.name);
    } catch (const gradus::FileError& error) {
      unreadable = error.what();
    }
  }
  if (name_by_text.size() > 1 || !unreadable.empty()) name_by_text.erase(starter);
  if (name_by_text.size() == 1) {
    submission.sources[file] = name_by_text.begin()->first;
  } else if (name_by_text.size() > 1) {
    Strings names;
    for (const auto& [text, name] : name_by_text) names.push_back(name);
    std::sort(names.begin(), names.end());
    submission.problems[file] = "it is ambiguous which to mark: " + join(names, " or ");
  } else if (!unreadable.empty()) {
    submission.problems[file] = unreadable;
  }
}

}  // namespace

Submission find_submission(const Course& course, const Chapter& chapter, Sandbox sandbox,
                           const SentFiles& sent) {
  const TemporaryFolder scratch;
  const SentFiles files = with_archives_opened({course, chapter, sandbox}, sent, scratch.path());
  Submission submission;
  for (const SentFile& file : files) {
    const bool container = is_archive(file.name) || file.name.empty() || file.name.ends_with('/');
    if (container && !file.problem.empty() && !is_litter(file.name)) {
      submission.unopened.push_back(fmt::format("cannot open {}: {}", file.name, file.problem));
    }
  }
  for (const Exercise& exercise : load_exercises(course, chapter)) {
    for (const std::string& file : exercise.files) {
      SentFiles candidates = files;
      std::erase_if(candidates, [&](const SentFile& candidate) {
        return candidate.name.empty() || !is_version_of(candidate.name, file, chapter);
      });
      choose_version(candidates, file, starter_text(course, exercise, file), submission);
    }
  }
  return submission;
}

Strings files_lacking(const Submission& submission, const Exercise& exercise) {
  Strings reasons;
  for (const std::string& file : exercise.files) {
    if (submission.problems.contains(file)) {
      reasons.push_back(submission.problems.at(file));
    } else if (!submission.sources.contains(file)) {
      reasons.push_back(fs::path(file).filename().string() + " is missing");
    }
  }
  return reasons;
}

}  // namespace tutor
