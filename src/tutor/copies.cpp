#include "copies.hpp"

#include "process.hpp"
#include "status.hpp"

namespace tutor {
namespace {

// A zip ends with the length of its comment in two bytes, and then the comment. Ours names the
// command and has a fingerprint of all that comes before.
std::string stamp(std::string_view body, const std::string& command) {
  const std::string comment = "gradus " + command + " " + fingerprint(body);
  return std::string{static_cast<char>(comment.size()), '\0'} + comment;
}

bool is_stamped(const fs::path& archive, const std::string& command) {
  if (!fs::is_regular_file(fs::symlink_status(archive))) return false;
  const std::string bytes = read_file(archive);
  const std::size_t length = std::min(stamp("", command).size(), bytes.size());
  return bytes.ends_with(stamp(bytes.substr(0, bytes.size() - length), command));
}

}  // namespace

void copy_course(const Course& course, const Chapters& chapters, const fs::path& to,
                 Strings parts) {
  append(parts, {".devcontainer", "CMakeLists.txt", "gradus", "LICENSE", "notes", "src/cmake",
                 "src/gradus", "src/lm", "src/support", "src/tutor"});
  for (const Chapter& chapter : chapters) parts.push_back("chapters/" + chapter.name);
  for (const std::string& part : parts) {
    if (!fs::exists(course.root / part)) continue;
    fs::create_directories((to / part).parent_path());
    fs::copy(course.root / part, to / part, fs::copy_options::recursive);
  }
}

fs::path origin_of(const Course& course) {
  const fs::path note = course.root / "installed-at.txt";
  return fs::exists(note) ? fs::path(read_file(note)) : course.root;
}

std::string lesson_path(const Course& course, const Chapter& chapter) {
  const fs::path origin = origin_of(course);
  const fs::path lesson = fs::path("chapters") / chapter.name / "README.md";
  return origin == course.root ? lesson : origin / lesson;
}

Chapters chapters_up_to(const Course& course, const Chapters& last) {
  Strings wanted;
  for (const Chapter& chapter : last) wanted.push_back(chapter.name);
  Chapters chapters;
  for (auto chapter = course.chapters.rbegin(); chapter != course.chapters.rend(); ++chapter) {
    if (!is_one_of(chapter->name, wanted)) continue;
    wanted.insert(wanted.end(), chapter->required.begin(), chapter->required.end());
    wanted.insert(wanted.end(), chapter->faster_with.begin(), chapter->faster_with.end());
    chapters.insert(chapters.begin(), *chapter);
  }
  return chapters;
}

std::string zip_of(const Course& course, const fs::path& folder) {
  const TemporaryFolder scratch;
  const fs::path draft = scratch.path() / "draft.zip";
  Command command{{course.cmake, "-E", "tar", "cf", draft, "--format=zip", "--"},
                  folder,
                  {{"LC_ALL", "C.UTF-8"}}};
  for (const fs::path& file : files_under(folder)) command.arguments.push_back(file);
  const Outcome outcome = capture(command);
  if (!outcome.ok()) throw std::runtime_error("cannot make a zip:\n" + excerpt(outcome.lines, 5));
  return read_file(draft);
}

void zip_folder(const Course& course, const fs::path& folder, const fs::path& archive,
                const std::string& command) {
  if (archive.extension() != ".zip" || fs::is_directory(archive)) {
    throw UsageError("--out needs the name of a file that ends in .zip");
  }
  if (fs::exists(fs::symlink_status(archive)) && !is_stamped(archive, command)) {
    throw UsageError(archive.string() + " exists, and is not as ./gradus " + command +
                     " left it. Move it away, or name another file with --out.");
  }
  std::string body = zip_of(course, folder);
  body.resize(body.size() - 2);
  write_file(archive, body + stamp(body, command));
}

void require_vacant(const fs::path& folder) {
  if (folder.empty()) throw UsageError("the folder needs a name");
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UsageError(folder.string() + " already holds something. Name a new or empty folder.");
  }
}

}  // namespace tutor
