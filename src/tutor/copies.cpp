#include "copies.hpp"

#include "process.hpp"
#include "status.hpp"

namespace tutor {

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

void zip_folder(const Course& course, const fs::path& folder, const fs::path& archive) {
  if (archive.extension() != ".zip" || fs::is_directory(archive)) {
    throw UsageError("--out needs the name of a file that ends in .zip");
  }
  write_file(archive, zip_of(course, folder));
}

void require_vacant(const fs::path& folder) {
  if (folder.empty()) throw UsageError("the folder needs a name");
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UsageError(folder.string() + " already holds something. Name a new or empty folder.");
  }
}

}  // namespace tutor
