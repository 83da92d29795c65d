// The last check of a handout: that no solution has found another way into it.
#pragma once

#include "marking/assignment.hpp"

namespace tutor {

// Throws if a file in `handout` repeats a solution of the assignment or of a later chapter.
// That takes two lines of one region, or the only one that it has. Short lines do not count, nor
// do those which the handout's C++ has anyway.
void require_no_leak(const Assignment& assignment, const fs::path& handout);

}  // namespace tutor
