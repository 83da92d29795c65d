// A teacher's own exercises and hidden tests, laid over a copy of the course. notes/assignments.md
// describes their folder.
#pragma once

#include "commands.hpp"
#include "exercises/workbench.hpp"
#include "marking/assignment.hpp"

namespace tutor {

// A configured copy of the course, kept under build/, with `folder` laid over it. Each
// NN-name/hidden/x.cpp becomes tests/hidden_x.cpp. A faulty folder is a UsageError, and with no
// folder or nothing to lay over it, this is the course itself.
Course with_private(const Course& course, const fs::path& folder, Hidden hidden);

inline constexpr const char* shape_file = "assignment.yaml";
inline const Parameter private_option = {"--private DIR",
                                         "Your own exercises, hidden tests and points"};
inline const Parameter empty_option = {"--empty",
                                       "The stages of the empty-file track, in place of exercises"};

// What CH and those two options name.
Assignment chosen_assignment(const Course& course, const Arguments& arguments, Hidden hidden);

}  // namespace tutor
