#include "marking/suspicion.hpp"

namespace tutor {
namespace {

// As they begin in a text with a space after each token. Those that are common words count only in
// the place where they would do harm.
const Strings suspects = {
    // The test framework.
    "gtest ", "GTEST_", "testing : : ", "namespace testing ", "< tests / ", "< stage / ",
    // The environment, which has the seed, and other processes.
    "getenv ", "secure_getenv ", "environ ", "__environ ", "setenv ", "putenv ", "fork ( ",
    "vfork ", "system ( ", "popen ", "execl", "execv", "posix_spawn", "ptrace ", "syscall ",
    "socket ( ",
    // Files, and the program's own output and code.
    "fopen ", "freopen ", "ifstream ", "ofstream ", "fstream ", "filesystem ", "O_RDONLY ", "dup2 ",
    "setvbuf ", "setbuf ", "dlsym ", "dlopen ", "mprotect ", "asm ", "__asm",
    // Ways to hide any of those.
    "# # ", "% : "};

std::string spaced(const std::string& text) {
  Strings tokens = tokens_of(text);
  std::erase_if(tokens, [](const std::string& token) { return token.ends_with('"'); });
  // To include one of these is not yet to use it.
  return replaced(replaced(" " + join(tokens, " ") + " ", "< fstream >", ""), "< filesystem >", "");
}

}  // namespace

std::string suspect_name(const std::string& text, const std::string& starter) {
  const std::string theirs = spaced(text);
  const std::string given = spaced(starter);
  for (const std::string& name : suspects) {
    if (contains(theirs, " " + name) && !contains(given, " " + name)) {
      return "`" + replaced(replaced(name, " ", ""), "namespace", "") + "`";
    }
  }
  return "";
}

std::string reason_to_hold(const Assignment& assignment, const Files& sources) {
  for (const auto& [path, text] : sources) {
    const auto starter = assignment.starters.find(path);
    const std::string name =
        suspect_name(text, starter == assignment.starters.end() ? "" : starter->second);
    if (!name.empty()) return printable(fs::path(path).filename().string()) + " uses " + name;
  }
  return "";
}

}  // namespace tutor
