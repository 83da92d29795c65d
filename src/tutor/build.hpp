// Building quietly: a line of progress, a log file, and on failure the first error alone.
#pragma once

#include <functional>
#include <string>

#include "course.hpp"

namespace tutor {

// Keeps other gradus commands out of the build folder. It is the lock that CMake's file(LOCK)
// takes for the launcher, and the system releases it however we end. Hold only one at a time.
class BuildLock {
 public:
  explicit BuildLock(const Course& course) : BuildLock(course.build) {}
  // The same for another folder, which may be held along with that one.
  explicit BuildLock(const std::filesystem::path& folder);
  BuildLock(const BuildLock&) = delete;
  BuildLock& operator=(const BuildLock&) = delete;
  ~BuildLock();

 private:
  int descriptor_;
};

// How many compilers or tests to run at once.
std::string parallel_jobs();

// Brings the targets up to date, or throws an error that explains why it could not.
void build(const Course& course, const Strings& targets);

// Does the work in spare time, until `is_over` says so or another command wants the build folder.
// An error is left for the command that needs the work to meet.
void build_ahead(const std::filesystem::path& build, const std::function<void()>& work,
                 const std::function<bool()>& is_over = {});

}  // namespace tutor
