// Picking an assignment's files out of whatever a student sent.
#pragma once

#include "grading/sent_files.hpp"

namespace tutor {

Submission find_submission(const Assignment& assignment, const Unpacker& unpacker, SentFiles sent);

}  // namespace tutor
