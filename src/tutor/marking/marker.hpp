// Marking one student's work, for submit, grade and Gradescope alike. notes/marking.md has the
// rules.
#pragma once

#include <mutex>

#include "marking/bench.hpp"

namespace tutor {

struct Mark {
  std::string exercise;
  double score = 0;  // to two decimals
  int points = 0;
  std::string feedback{};  // for the student, as printable UTF-8
  Strings failed{};        // the tests, or else a few words on why none was run
  bool was_tested = false;
};

using Marks = std::vector<Mark>;

class Marker {
 public:
  Marker(const Assignment& assignment, std::uint64_t seed, const Confinement& confine = {});

  // Throws unless the course's own solutions pass, on this machine and with this seed.
  void try_solutions() const;
  // One mark for each exercise, or NoVerdict. Several threads may call this at once.
  Marks mark(const Submission& submission) const;

 private:
  struct Attempt {
    Strings theirs{};  // the exercises whose files are the student's
    std::string error{};
    TestRuns runs{};

    bool is_done() const { return error.empty() && all_passed(runs); }
    std::ptrdiff_t merit() const;
  };
  using Attempts = std::map<std::string, Attempt>;  // by exercise
  using Credits = std::map<std::string, double>;    // for a drawn test that failed

  Attempt attempt(Desk& desk, const Exercise& exercise, const Strings& theirs, Hidden hidden) const;
  Attempt whole_attempt(const Files& files, const Exercise& exercise, const Strings& theirs) const;
  Attempts best_attempts(Desk& desk, const Strings& begun) const;
  Credits part_credit(Desk& desk, const Exercise& exercise, const Attempt& tried,
                      Hidden hidden) const;
  Strings earning_tests(const Exercise& exercise, Files files, Strings theirs) const;
  double share(const Exercise& exercise, const TestRuns& runs, Credits credits,
               const Strings& earning) const;
  void describe(const Exercise& exercise, const Attempt& tried, Mark& mark) const;

  const Assignment& assignment_;
  std::uint64_t seed_;
  Bench bench_;
  mutable std::mutex calibrating_;
  mutable std::map<std::string, Strings> earning_;
};

}  // namespace tutor
