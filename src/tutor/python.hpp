// Python, for the commands that need it.
#pragma once

#include <string>

#include "course.hpp"
#include "process.hpp"

namespace tutor {

// The interpreter of the environment `name` in the build folder, set up with `requirements`.
// If the tests' environment already has them, nothing is set up and its interpreter is returned.
std::string python_with(const Course& course, const std::string& requirements,
                        const std::string& name);

// The command that runs one of the packages in src/book on this course.
Command book_tool(const Course& course, const std::string& python, const std::string& package);

}  // namespace tutor
