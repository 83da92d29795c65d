#include "handout/handout.hpp"

#include "copies.hpp"
#include "handout/private.hpp"

namespace tutor {

Chapters chapters_behind(const Assignment& assignment) {
  Chapters wanted = assignment.chapters;
  for (const Chapter& chapter : assignment.course.chapters) {
    const bool has_stage = fs::exists(assignment.course.root / "chapters" / chapter.name / "stage");
    if (assignment.empty && has_stage && chapter.name < wanted.front().name)
      wanted.push_back(chapter);
  }
  return chapters_up_to(assignment.course, wanted);
}

Subcommands handout_commands() {
  return {
      {"handout",
       "Make an assignment with none of its solutions in it",
       {{"CH", chapter_help, true},
        {"--out DIR", "A new folder", true},
        private_option,
        empty_option},
       handout_command},
      {"gradescope",
       "Make an autograder for Gradescope",
       {{"CH", chapter_help, true},
        {"--out FILE", "The .zip to upload, or with --mark the results' .json", true},
        private_option,
        empty_option,
        {"--seed N", "Of the tests' random cases; by default a new one"},
        {"--mark DIR", "Be the autograder: mark this submission, as another user if we are root"}},
       gradescope_command},
  };
}

}  // namespace tutor
