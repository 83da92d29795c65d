// The commands that take a chapter to a class and back.
#pragma once

#include "commands.hpp"
#include "marking/assignment.hpp"

namespace tutor {

int handout_command(const Course& course, const Arguments& arguments);
int gradescope_command(const Course& course, const Arguments& arguments);

// Its chapters, and all that a copy of the course needs for them.
Chapters chapters_behind(const Assignment& assignment);

}  // namespace tutor
