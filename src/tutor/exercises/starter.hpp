// The versions of an exercise's file, all made from the one copy in chapters/.
#pragma once

#include "exercises/exercise.hpp"

namespace tutor {

// The reference, without the comments that mark its regions.
std::string solution_text(const Course& course, const Exercise& exercise, const std::string& file);

// What a learner begins with: the task at the top, and a todo() in each region, or the bugs.
std::string starter_text(const Course& course, const Exercise& exercise, const std::string& file);

// `text` after those of the edits that are for `file`. An error names their `owner`.
std::string edited(std::string text, const std::string& owner, const std::string& file,
                   const std::vector<Edit>& edits);

}  // namespace tutor
