// adjustments.csv: what the teacher has decided. notes/grading.md has its columns.
#pragma once

#include "grading/gradebook.hpp"
#include "grading/papers.hpp"

namespace tutor {

// What a new one holds.
std::string empty_adjustments();

// Adds the rows for this assignment to the papers, and makes one for a student who has a mark or a
// partner but no submission. Returns the rows that are for nobody. A faulty row is a UsageError.
Strings adjust(Papers& papers, Sheet sheet, const Assignment& assignment, const Policy& policy,
               const Gradebook* gradebook);

}  // namespace tutor
