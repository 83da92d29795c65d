// Which of a learner's exercises a program runs on.
#pragma once

#include "learner/checker.hpp"
#include "learner/program.hpp"

namespace tutor::learner {

// The solved exercises among those that are linked, after saying what is whose.
Exercises choose_code(Checker& checker, const Ingredients& ingredients);

}  // namespace tutor::learner
