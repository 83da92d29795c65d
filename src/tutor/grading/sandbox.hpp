// Keeping what a stranger sent away from the network and from the teacher's files.
// notes/marking.md says what this does and does not isolate.
#pragma once

#include "exercises/compiler.hpp"
#include "marking/assignment.hpp"

namespace tutor {

// `users` is for a container in which we are root, and whose private folders only root can enter.
enum class Isolation { bubblewrap, users, none };

// A command in it may write in its own directory. It may read the system's programs and libraries,
// the course's headers, and the files that its arguments name.
class Sandbox {
 public:
  // Throws a UsageError if that cannot be had on this machine.
  Sandbox(const Assignment& assignment, Isolation isolation);

  Command confined(Command command) const;

 private:
  Command in_bubblewrap(const Command& command) const;
  Command as_another_user(Command command) const;

  fs::path root_;
  Isolation isolation_;
  TemporaryFolder headers_;  // copies of the course's, with none of its sources
  Strings tools_;            // the folders of the compiler and of the libraries
};

}  // namespace tutor
