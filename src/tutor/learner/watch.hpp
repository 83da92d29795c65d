// The loop of ./gradus watch: a check, and then a wait for a save or a key.
#pragma once

#include <functional>

#include "commands.hpp"
#include "learner/record.hpp"

namespace tutor::learner {

// What the two tracks do differently.
struct Watched {
  std::function<Strings()> snapshot;             // the fingerprints of the learner's work
  std::function<void()> check_first;             // when watch starts
  std::function<void(std::size_t)> check_saved;  // given the position of one that has changed
  std::function<void()> check_next;              // the exercise or step after the one last checked
  std::function<std::string()> chapter_to_run;
  int (*hint)(const Course&, const Arguments&);
  std::function<void()> prepare = [] {};  // builds ahead while the learner reads
};

int watch(const Record& record, const Watched& watched);

}  // namespace tutor::learner
