// A class at a glance, as one page of HTML that loads nothing and runs nothing.
#pragma once

#include "grading/report.hpp"

namespace tutor {

// A heading, and a line for each thing that the teacher should look at.
using Notices = std::vector<std::pair<std::string, Strings>>;

// `work` is the name of the folder that JPlag or MOSS is to read.
std::string class_page(const Results& results, const Notices& notices, const std::string& work);

}  // namespace tutor
