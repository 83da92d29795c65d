// GoogleTest's and the sanitizer's words, turned into a learner's.
#pragma once

#include "exercises/test_run.hpp"

namespace tutor {

// A failed check's message, with its input first and without GoogleTest's framing.
Strings plain_message(const Strings& message);

// Fills in the message and the place of a test in which the program stopped.
void explain_stop(const Outcome& outcome, TestRun& run);

// If `source` has a gradient rule that captures by reference, gives that as the cause of a failure.
void blame_dangling_rule(const fs::path& source, TestRun& run);

}  // namespace tutor
