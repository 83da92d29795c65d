// The files that a workspace is given, as they are before the learner touches them.
#pragma once

#include <map>

#include "exercises/exercise.hpp"
#include "learner/workspace.hpp"

namespace tutor {

struct GivenFile {
  std::string text;
  bool learners = false;  // theirs to edit, rather than a copy to read
  std::vector<Edit> renamed{};
};

// By path from the workspace's root.
using GivenFiles = std::map<std::string, GivenFile>;

GivenFiles given_in(const Course& course, const Workspace& workspace, const Chapter& chapter);
GivenFiles given_in(const Course& course, const Workspace& workspace);

std::string starter_in(const Course& course, const Workspace& workspace, const Exercise& exercise,
                       const std::string& file);

// Copies a file or a folder into kept/ under a new name, and returns that. Both are from the
// workspace's root.
std::string keep_copy(const Workspace& workspace, const std::string& path);

// Writes compile_commands.json, unless it is already right.
void tell_editors(const Course& course, const Workspace& workspace);

}  // namespace tutor
