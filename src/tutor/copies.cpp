#include "copies.hpp"

#include "status.hpp"

namespace tutor {

void copy_course(const Course& course, const Chapters& chapters, const fs::path& to,
                 Strings parts) {
  append(parts, {"CMakeLists.txt", "gradus", "LICENSE", "notes", "src/cmake", "src/gradus",
                 "src/support", "src/tutor"});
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

Chapters chapters_up_to(const Course& course, const Chapter& last) {
  Strings wanted = {last.name};
  Chapters chapters;
  for (auto chapter = course.chapters.rbegin(); chapter != course.chapters.rend(); ++chapter) {
    if (!is_one_of(chapter->name, wanted)) continue;
    wanted.insert(wanted.end(), chapter->required.begin(), chapter->required.end());
    wanted.insert(wanted.end(), chapter->faster_with.begin(), chapter->faster_with.end());
    chapters.insert(chapters.begin(), *chapter);
  }
  return chapters;
}

void require_vacant(const fs::path& folder) {
  if (folder.empty()) throw UsageError("the folder needs a name");
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UsageError(folder.string() + " already holds something. Name a new or empty folder.");
  }
}

}  // namespace tutor
