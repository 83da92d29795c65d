// A learner's folder: their files and copies to read, around a course of its own in .gradus/.
#pragma once

#include <optional>
#include <string>

#include "course.hpp"
#include "files.hpp"

namespace tutor {

struct Workspace {
  fs::path root;
  std::string from;     // the chapters before this one come solved
  std::string handout;  // the chapter or range to hand in, if it is an assignment
  fs::path origin{};    // the checkout in which `update` looks for a newer course
  bool empty = false;   // whether it is on the empty-file track, where the work is in mine/

  fs::path own(const std::string& name) const { return root / ".gradus" / name; }
  // Whether the chapter's exercises are the learner's to write.
  bool counts(const std::string& chapter) const { return !empty && chapter >= from; }
};

// The workspace whose .gradus/course this is, if it is one's.
std::optional<Workspace> workspace_of(const Course& course);

// Reads and writes .gradus/workspace.json. One that we cannot understand is a UsageError.
Workspace read_workspace(const fs::path& root);
void write_workspace(const Workspace& workspace);

// Makes everything around an already filled .gradus/course, with starters made from `course`. In a
// workspace that is in use it loses nothing of the learner's, and prints what they need to know.
void lay_out(const Course& course, const Workspace& workspace);

}  // namespace tutor
