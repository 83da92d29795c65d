#include "build.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <gradus/machine.hpp>
#include <gradus/progress.hpp>
#include <gradus/scope.hpp>
#include <system_error>

#include "diagnose.hpp"
#include "files.hpp"
#include "process.hpp"

namespace tutor {
namespace {

bool building_ahead = false;

// The percentage in "[ 42%] Building ...", or -1 for any other line.
int percent_built(const std::string& line) {
  if (!line.starts_with('[') || !contains_any(line, {"%] Building", "%] Linking"})) return -1;
  return std::atoi(line.c_str() + 1);
}

// Shows how far the build has come. It does not guess the time left, because one step may take a
// hundred times as long as the next.
class BuildProgress {
 public:
  // On a terminal, one line that is redrawn. In a log, a line at each quarter.
  void show(int percent) {
    const bool new_quarter = percent / 25 > std::max(percent_, 0) / 25;
    percent_ = percent;
    if (!redraws_ && !new_quarter) return;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    std::fflush(stdout);
    fmt::print(stderr, "{}Building {:3}%  {}{}", redraws_ ? "\r\x1B[K" : "", percent,
               gradus::describe_time_left(1, spent.count()), redraws_ ? "" : "\n");
  }

  void finish(bool succeeded) {
    if (percent_ < 0) return;
    if (succeeded) show(100);
    if (redraws_) fmt::print(stderr, "\n");
  }

 private:
  static bool can_redraw() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string(terminal) != "dumb");
  }

  bool redraws_ = can_redraw();
  int percent_ = -1;  // until there is something to build
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

BuildLock::BuildLock(const std::filesystem::path& folder)
    : descriptor_(open((folder / "cmake.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  struct flock whole_file = {};
  whole_file.l_type = F_WRLCK;
  whole_file.l_whence = SEEK_SET;
  if (descriptor_ >= 0) {
    if (fcntl(descriptor_, F_SETLK, &whole_file) == 0) return;
    if (building_ahead) {
      close(descriptor_);
      throw std::runtime_error("another command is building");
    }
    // Whoever is only building ahead gives way when this file goes.
    if (!fs::remove(folder / "ahead"))
      fmt::print(stderr, "Waiting for another gradus command to finish\n");
    if (fcntl(descriptor_, F_SETLKW, &whole_file) == 0) return;
  }
  throw std::system_error(errno, std::generic_category(), "cannot lock " + folder.string());
}

BuildLock::~BuildLock() { close(descriptor_); }

std::string parallel_jobs() {
  const char* chosen = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
  if (chosen != nullptr && std::atoi(chosen) > 0) return chosen;
  return std::to_string(gradus::available_cores());
}

void build(const Course& course, const Strings& targets) {
  Command command{
      {course.cmake, "--build", course.build, "--parallel", parallel_jobs(), "--target"}};
  command.arguments.insert(command.arguments.end(), targets.begin(), targets.end());
  // Ninja reports progress as Make does, and errors come in the language that we can read.
  command.environment = {{"NINJA_STATUS", "[%p] "}, {"LC_ALL", "C"}};

  const BuildLock lock(course);
  BuildProgress progress;
  const Outcome outcome = capture(command, [&](const std::string& line) {
    const int percent = percent_built(line);
    // The last step may yet fail.
    if (percent >= 0 && !building_ahead) progress.show(std::min(percent, 99));
  });
  progress.finish(outcome.ok());

  const std::filesystem::path log = course.build / "build.log";
  write_lines(log, outcome.lines);
  if (!outcome.ok()) {
    throw std::runtime_error(fmt::format(
        "the build failed. The first error:\n{}{}The whole log is {}", first_error(outcome.lines),
        explain_early_calls(course, outcome.lines), log.string()));
  }
}

void build_ahead(const fs::path& build, const std::function<void()>& work,
                 const std::function<bool()>& is_over) {
  const gradus::Scope scope(building_ahead, true);
  try {
    write_file(build / "ahead", "");
    in_spare_time(work, [&] { return !fs::exists(build / "ahead") || (is_over && is_over()); });
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  std::error_code ignored;
  fs::remove(build / "ahead", ignored);
}

}  // namespace tutor
