#include "exercises/compiler.hpp"

#include "build.hpp"
#include "diagnose.hpp"

namespace tutor {
namespace {

constexpr Limits compiler_limits = {60, 300, 3072 * mebibyte, 4 * mebibyte};

// The sanitizer's runtime may be missing, or may refuse to start on this system.
bool sanitizer_works(const std::string& compiler, const fs::path& folder) {
  const fs::path verdict = folder / "sanitizer";
  if (!fs::exists(verdict)) {
    const fs::path probe = folder / "probe";
    write_file(folder / "probe.cpp", "int main() {}\n");
    const bool works =
        capture({{compiler, "-fsanitize=address", folder / "probe.cpp", "-o", probe}}).ok() &&
        capture({{probe}, {}, {{"ASAN_OPTIONS", "detect_leaks=0"}}, {5, 10, 0, mebibyte}}).ok();
    write_file(verdict, works ? "works" : "fails");
  }
  return read_file(verdict) == "works";
}

}  // namespace

Compiler::Compiler(const Course& course, const Recipe& recipe, Mode mode,
                   const std::string& prelude, Confinement confine)
    : mode_(mode),
      confine_(std::move(confine)),
      command_({recipe.compiler, "-Werror=return-type"}),
      prelude_(course.root / "src/support" / prelude) {
  append(command_, recipe.flags);
  if (mode == Mode::fast) {
    append(command_, {"-O2", "-ftree-vectorize"});
    return;
  }
  const BuildLock lock(course);
  const fs::path folder = course.build / "workbench" / ("compiler-" + time_of(recipe.compiler));
  const bool sanitize = mode != Mode::limited && sanitizer_works(recipe.compiler, folder);
  append(command_, {"-O0", mode == Mode::debug ? "-g2" : "-g1"});
  append(command_, {"-DGRADUS_CHECKED", "-D_GLIBCXX_ASSERTIONS"});
  if (sanitize) command_.emplace_back("-fsanitize=address");
  if (mode != Mode::debug) precompile(folder / (sanitize ? "sanitized" : "plain"));
}

// The compiler takes NAME.gch in place of a header NAME beside it.
void Compiler::precompile(const fs::path& folder) {
  const std::string text =
      "// " + fingerprint_of(prelude_) + "\n#include \"" + prelude_.string() + "\"\n";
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

Outcome Compiler::run(Strings command, const fs::path& folder) const {
  const Command whole{std::move(command), folder, {{"LC_ALL", "C"}}, compiler_limits};
  return capture(confine_ ? confine_(whole, folder) : whole);
}

Outcome Compiler::launch(Command command, const fs::path& folder) const {
  if (mode_ == Mode::limited) command.limits.memory_bytes = 512 * mebibyte;
  return capture(confine_ ? confine_(command, folder) : command);
}

std::string complaint(const Outcome& outcome, const fs::path& theirs) {
  if (outcome.timed_out) return "  The compiler did not finish in time.\n";
  return outcome.lines.empty() ? "  The compiler was stopped.\n"
                               : first_error_in(theirs, outcome.lines);
}

std::string time_of(const fs::path& file) {
  return std::to_string(
      static_cast<std::int64_t>(fs::last_write_time(file).time_since_epoch().count()));
}

}  // namespace tutor
