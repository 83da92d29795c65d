// Joining what has just been handed in to what the ledger has kept.
#pragma once

#include "grading/gradebook.hpp"
#include "grading/ledger.hpp"

namespace tutor {

struct Intake {
  std::map<std::string, Delivery> deliveries;  // each sender's latest, by their label
  Strings passed_over{};                       // since the ledger has a better one
  Strings completed{};                         // with files of their earlier one
  Strings undated{};                           // which came after the others, at no known time
};

// The work of the student called `only` is taken as it comes.
Intake take_in(std::vector<Delivery> found, const Ledger& ledger, const Assignment& assignment,
               const Gradebook* gradebook, const std::string& only);

}  // namespace tutor
