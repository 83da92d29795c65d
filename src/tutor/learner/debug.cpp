// ./gradus check --debug.
#include <fmt/format.h>

#include "learner/diff.hpp"
#include "learner/given.hpp"
#include "learner/report.hpp"

namespace tutor::learner {
namespace {

std::string for_shell(const std::string& word) {
  const char* plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
  if (word.find_first_not_of(plain) == std::string::npos) return word;
  return "'" + replaced(word, "'", R"('\'')") + "'";
}

// "strides.cpp:12" for the start of each stretch that the learner wrote.
Strings places_written(const Record& record, const Exercise& exercise) {
  Strings places;
  for (const std::string& file : exercise.files) {
    const std::string starter = starter_in(record.course(), record.workspace(), exercise, file);
    const std::string theirs = read_file(record.workspace().root / exercise.path_of(file));
    std::size_t line = 1;
    for (const Hunk& hunk : compare(lines_of(starter), lines_of(replaced(theirs, "\r", "")))) {
      if (!hunk.same && contains(join(hunk.right, ""), ";")) {
        places.push_back(fmt::format("{}:{}", fs::path(file).filename().string(), line));
      }
      line += hunk.right.size();
    }
  }
  return places;
}

bool is_installed(const std::string& program) { return capture({{program, "--version"}}).ok(); }

}  // namespace

void print_debugging(const Checker& checker, const Chapter& chapter, const Exercises& tried,
                     const Exercise& suspect, const Finding& finding) {
  const Workbench workbench(checker.record().course(), chapter, Mode::debug);
  const fs::path folder = checker.folder("debug");
  const BuildLock lock(folder);
  const Built built = workbench.build_tests(checker.files_of(tried), folder);
  if (!built.ok())
    throw std::runtime_error("it does not build:\n" + checker.shortened(built.error));

  print_debugger_command(built.program, finding.first_failure()->name,
                         places_written(checker.record(), suspect));
}

void print_debugger_command(const fs::path& program, const std::string& test,
                            const Strings& places) {
  const bool has_gdb = is_installed("gdb");
  const bool lldb = !has_gdb && is_installed("lldb");
  const std::string order = lldb ? " -o " : " -ex ";
  std::string command = lldb ? "lldb" : "gdb -q";
  for (const std::string& place : places) {
    command += order + for_shell("b " + place);
  }
  fmt::print(
      "\nTo run that test in a debugger, stopping in your code:\n\n"
      "  GRADUS_SEED=0 GRADUS_REUSE_BUFFERS=0 ASAN_OPTIONS=detect_leaks=0:abort_on_error=1 \\\n"
      "  {}{}run \\\n    {} {} {}\n\n"
      "There, n runs a line, p NAME prints a variable, c goes on, bt lists the calls and q "
      "quits.\n",
      command, order, lldb ? "--" : "--args", for_shell(fs::proximate(program)),
      for_shell("--gtest_filter=" + test));
  if (!has_gdb && !lldb) fmt::print("You will need to install gdb first.\n");
}

}  // namespace tutor::learner
