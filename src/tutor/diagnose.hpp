// Turning a failed build's output into something short enough to read.
#pragma once

#include <string>

#include "course.hpp"

namespace tutor {

// The first error with a few lines of its context, or failing that the end of the output.
std::string first_error(const Strings& output);

// The same for somebody's own code, in the file or the folder `theirs`. An error inside a header is
// led by their line, and the linker's text becomes a sentence.
std::string first_error_in(const std::filesystem::path& theirs, const Strings& output);

// The function or variable that the linker could not find, if there is one.
std::string undefined_name(const Strings& output);

// A line such as "sum arrives in chapter 06" for each method that the linker could not find
// because the program lacks the chapter that defines it. Empty if there is none.
std::string explain_early_calls(const Course& course, const Strings& output);
// The same for a program of a known chapter.
std::string explain_early_calls(const Course& course, const Chapter& caller, const Strings& output);

}  // namespace tutor
