// Work that is another's but for names and comments. For anything cleverer there are JPlag and
// MOSS.
#pragma once

#include "grading/report.hpp"

namespace tutor {

struct Likeness {
  std::string exercise;  // or "mine/"
  std::size_t tokens;    // how many the students wrote: a few are alike by chance
  bool is_ours;          // whether it equals the public solution
  Strings students;
};

// The longest first. A team's work counts once.
std::vector<Likeness> find_likenesses(const Results& results);

// students/NAME/FILE for each piece of work, and starter/FILE, with no space in any name.
Files files_to_compare(const Results& results);

}  // namespace tutor
