// Copies of the course, for workspaces, handouts and graders to build on.
#pragma once

#include "course.hpp"
#include "files.hpp"

namespace tutor {

// Copies what `./gradus` needs to work with these chapters, and any more `parts` of the course.
void copy_course(const Course& course, const Chapters& chapters, const fs::path& to,
                 Strings parts = {});

// The folder that newer versions of the course arrive in: its own, unless this is a user's working
// copy of an installed course (see installed.sh).
fs::path origin_of(const Course& course);

// Where a reader finds the chapter's lesson: from the course's root, or in full if it is installed.
std::string lesson_path(const Course& course, const Chapter& chapter);

// These chapters, and those that they build on or that make their demos faster.
Chapters chapters_up_to(const Course& course, const Chapters& last);

// The bytes of a zip with the folder's contents at its root.
std::string zip_of(const Course& course, const fs::path& folder);
// The same into `archive`, which must end in .zip. If there is such a file, it must be one that
// the same `command` wrote, and that nobody has changed since.
void zip_folder(const Course& course, const fs::path& folder, const fs::path& archive,
                const std::string& command);

// Throws a UsageError unless `folder` is empty or does not exist yet.
void require_vacant(const fs::path& folder);

}  // namespace tutor
