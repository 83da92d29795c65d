// The commands of a workspace. notes/learning.md describes them.
#pragma once

#include "commands.hpp"
#include "learner/record.hpp"

namespace tutor::learner {

int start_command(const Course& course, const Arguments& arguments);
int update_command(const Course& course, const Arguments& arguments);
int check_command(const Course& course, const Arguments& arguments);
int watch_command(const Course& course, const Arguments& arguments);
int hint_command(const Course& course, const Arguments& arguments);
int solution_command(const Course& course, const Arguments& arguments);
int reset_command(const Course& course, const Arguments& arguments);
int submit_command(const Course& course, const Arguments& arguments);
// These three work in the course's own folder too.
int run_command(const Course& course, const Arguments& arguments);
int lm_command(const Course& course, const Arguments& arguments);
int copy_command(const Course& course, const Arguments& arguments);

// On a terminal, leaves a process behind that builds what the workspace's next check will need.
void prepare_meanwhile(const Course& course, const Workspace& workspace);

// Shows one more of these hints than last time.
void give_hint(const Workspace& workspace, const std::string& name, const Strings& hints);
// Brings back a file as the workspace was given it. Returns whether `name` is such a file.
bool reset_file(const Record& record, const std::string& name);

// Progress on the tree, and what to do next.
int overview(const Course& course);

}  // namespace tutor::learner
