// A class's marks as the teacher and the students read them.
#pragma once

#include "grading/papers.hpp"

namespace tutor {

struct Results {
  const Assignment& assignment;
  Policy policy;
  Papers papers;

  // For each paper, a name that is safe and distinct on any system.
  Strings file_names() const;
  // What the teacher should know of the paper.
  Strings notes_on(const Paper& paper) const;
};

std::string feedback_text(const Results& results, const Paper& paper);
// The zip that Canvas or Moodle takes back, or nothing if the work came from neither.
std::string feedback_to_upload(const Results& results);
std::string marks_table(const Results& results, std::uint64_t seed);

// What was sent and could not be used.
Strings troubles_of(const Assignment& assignment, const Paper& paper);

}  // namespace tutor
