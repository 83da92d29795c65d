// The empty-file track, on which a learner writes all of a library in mine/. notes/learning.md
// describes its commands.
#pragma once

#include "commands.hpp"
#include "learner/record.hpp"

namespace tutor::stages {

int check_command(const Course& course, const Arguments& arguments);
int watch_command(const Course& course, const Arguments& arguments);
int hint_command(const Course& course, const Arguments& arguments);
int solution_command(const Course& course, const Arguments& arguments);
int reset_command(const Course& course, const Arguments& arguments);
int export_command(const Course& course, const Arguments& arguments);
int overview(const Course& course);

// Each throws a UsageError unless the chapter has a stage, or the learner has passed it.
void require_stage(const Course& course, const Chapter& chapter);
void require_passed(const learner::Record& record, const Chapter& chapter);

// Gives a new workspace our answer to the stages before its first.
void begin_at(const Course& course, const Workspace& workspace);

// The .cpp files of a library, at any depth.
std::vector<fs::path> sources_in(const fs::path& mine);

// Whether the stages of these chapters are sound. It prints a line for each.
bool prove_stages(const Course& course, const Chapters& chapters);

}  // namespace tutor::stages
