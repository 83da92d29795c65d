#include "exercises/compiler.hpp"

#include <algorithm>
#include <csignal>

#include "build.hpp"
#include "diagnose.hpp"
#include "exercises/source.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr Limits compiler_limits = {60, 300, 3072 * mebibyte, 4 * mebibyte};

// The sanitizer's runtime may be missing, or may refuse to start on this system.
bool sanitizer_works(Strings compiler, const fs::path& folder) {
  const fs::path verdict = folder / "sanitizer";
  if (!fs::exists(verdict)) {
    const fs::path probe = folder / "probe";
    write_file(folder / "probe.cpp", "int main() {}\n");
    append(compiler, {"-fsanitize=address", folder / "probe.cpp", "-o", probe});
    const bool works =
        capture({compiler}).ok() &&
        capture({{probe}, {}, {{"ASAN_OPTIONS", "detect_leaks=0"}}, {5, 10, 0, mebibyte}}).ok();
    write_file(verdict, works ? "works" : "fails");
  }
  return read_file(verdict) == "works";
}

bool test_was_stopped(const Outcome& outcome) {
  const std::string first = outcome.lines.empty() ? "" : outcome.lines.front();
  if (first.starts_with("bwrap: ") || first.starts_with("sandbox: ")) return true;
  return outcome.status == 128 + SIGKILL && !outcome.timed_out && !outcome.flooded;
}

// As GCC, Clang and their linkers put it, in a line that is not about a place in the code.
bool compiler_was_stopped(const Outcome& outcome) {
  const auto says_so = [](const std::string& line) {
    return !line.starts_with(' ') && !contains(line, "pp:") &&
           contains_any(line, {"terminated program", "terminated with signal", "out of memory",
                               "memory exhausted", "unable to execute", "No space left"});
  };
  if (outcome.ok() || outcome.flooded) return false;
  return outcome.timed_out || outcome.status > 128 || test_was_stopped(outcome) ||
         std::any_of(outcome.lines.begin(), outcome.lines.end(), says_so);
}

}  // namespace

Compiler::Compiler(const Course& course, const Manifest& manifest, Mode mode,
                   const std::string& prelude, Confinement confine)
    : mode_(mode),
      confine_(std::move(confine)),
      command_({manifest.compiler, "-Werror=return-type"}),
      prelude_(course.root / "src/support" / prelude) {
  append(command_, manifest.flags);
  if (mode == Mode::fast) {
    append(command_, {"-O2", "-ftree-vectorize"});
    return;
  }
  const BuildLock lock(course);
  const fs::path folder = course.build / "workbench" / ("compiler-" + time_of(manifest.compiler));
  const bool sanitize = sanitizer_works(command_, folder);
  append(command_, {"-O0", mode == Mode::debug ? "-g2" : "-g1"});
  append(command_, {"-DGRADUS_CHECKED", "-D_GLIBCXX_ASSERTIONS"});
  if (sanitize) command_.emplace_back("-fsanitize=address");
  if (mode != Mode::debug) precompile(folder / (sanitize ? "sanitized" : "plain"));
}

// The compiler takes NAME.gch in place of a header NAME beside it.
void Compiler::precompile(const fs::path& folder) {
  const std::string text = read_file(prelude_);
  prelude_ = folder / prelude_.filename();
  const fs::path compiled = prelude_.string() + ".gch";
  if (fs::exists(compiled) && read_file(prelude_) == text) return;
  fs::remove(compiled);
  write_file(prelude_, text);
  Strings command = command_;
  append(command, {"-x", "c++-header", prelude_, "-o", compiled.string() + ".draft"});
  const Outcome outcome = capture({command});
  if (!outcome.ok()) throw std::runtime_error("cannot precompile a header:\n" + complaint(outcome));
  fs::rename(compiled.string() + ".draft", compiled);
}

Strings Compiler::compiling() const {
  Strings command = command_;
  append(command, {"-include", prelude_});
  return command;
}

Outcome Compiler::persist(const Command& command, bool (*was_stopped)(const Outcome&),
                          const std::string& what) const {
  for (int tries = 0; tries < 2; ++tries) {
    Outcome outcome = capture(confine_ ? confine_(command) : command);
    if (!was_stopped(outcome)) return outcome;
  }
  throw NoVerdict(what +
                  " was stopped twice, by a limit or for lack of memory or disk. Try again.");
}

Outcome Compiler::run(Strings command, const fs::path& folder) const {
  const std::string what = "the compiler, making " + fs::path(command.back()).filename().string();
  return persist({std::move(command), folder, {{"LC_ALL", "C"}}, compiler_limits},
                 compiler_was_stopped, what + ",");
}

Outcome Compiler::compile(const fs::path& source, const fs::path& object, const std::string& stamp,
                          const Strings& flags) const {
  Strings command = compiling();
  append(command, flags);
  append(command, {"-c", source, "-o", object});
  // No two chapters have a header of one name, so an object serves any chapter's programs.
  Strings parts = command;
  std::erase_if(parts, [](const std::string& option) { return option.starts_with("-I"); });
  append(parts, {stamp, fingerprint_of(source)});
  for (const fs::path& helper : helpers_of(source)) parts.push_back(fingerprint_of(helper));
  const fs::path key = object.string() + ".key";
  if (fs::exists(object) && fs::exists(key) && read_file(key) == join(parts, "\n")) return {};

  fs::remove(key);
  Outcome outcome = run(command, object.parent_path());
  if (outcome.ok()) write_file(key, join(parts, "\n"));
  return outcome;
}

// The tests' main watches its own memory: the sanitizer cannot run under the system's limit, and
// macOS has none.
Outcome Compiler::launch(Command command) const {
  command.environment.emplace_back("GRADUS_MEMORY_MB", mode_ == Mode::fast ? "2048" : "512");
  if (!sanitizes()) command.limits.memory_bytes = 4096 * mebibyte;
  return persist(command, test_was_stopped, "a test");
}

std::string complaint(const Outcome& outcome, const fs::path& theirs) {
  return outcome.lines.empty() ? "  The compiler failed.\n" : first_error_in(theirs, outcome.lines);
}

std::string time_of(const fs::path& file) {
  return std::to_string(
      static_cast<std::int64_t>(fs::last_write_time(file).time_since_epoch().count()));
}

}  // namespace tutor
