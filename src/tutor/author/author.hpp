// The commands for those who write the course.
#pragma once

#include "commands.hpp"

namespace tutor {

int verify_command(const Course& course, const Arguments& arguments);

// Whether each exercise of these chapters is sound. It prints what is not. A teacher's own need no
// hints or typical mistakes.
bool prove_exercises(const Course& course, const Chapters& chapters, bool is_private);

}  // namespace tutor
