// All that grade writes, and what it tells the teacher.
#pragma once

#include "grading/class_page.hpp"
#include "grading/gradebook.hpp"
#include "grading/ledger.hpp"

namespace tutor {

// Everything lies beside the table of marks, and is named after it.
struct Outputs {
  fs::path table;
  fs::path beside(const char* ending) const { return table.parent_path() / table.stem() += ending; }
  fs::path feedback = beside("-feedback");
  fs::path upload = beside("-feedback.zip");
  fs::path page = beside("-class.html");
  fs::path work = beside("-work");
  fs::path gradebook = beside("-gradebook.csv");
  fs::path ledger = beside("-ledger.jsonl");
  fs::path adjustments = table.parent_path() / "adjustments.csv";  // which is the teacher's
};

// Prints where each file is, and then the notices, with those that it adds itself.
void write_outputs(const Outputs& outputs, const Results& results, std::uint64_t seed,
                   const Gradebook* gradebook, Notices notices, Ledger& ledger);

}  // namespace tutor
