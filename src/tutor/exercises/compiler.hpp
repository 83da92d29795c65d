// Running the compiler on code that may be wrong in any way.
#pragma once

#include <functional>

#include "exercises/manifest.hpp"
#include "files.hpp"
#include "process.hpp"

namespace tutor {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

enum class Mode {
  checked,  // unoptimised, with checked containers, and AddressSanitizer where that works
  debug,    // the same, with all that a debugger needs
  fast,     // optimised, for demos
};

// Rewrites each command that compiles, links or runs somebody's code, as a sandbox would. The
// command writes only inside its directory.
using Confinement = std::function<Command(Command command)>;

class Compiler {
 public:
  // Every file is compiled as if it began by including `prelude`, which is in src/support. In the
  // modes that a learner waits for, that is precompiled. It takes the BuildLock.
  Compiler(const Course& course, const Manifest& manifest, Mode mode, const std::string& prelude,
           Confinement confine = {});

  // The compiler and its flags, before any file.
  const Strings& command() const { return command_; }
  // The same with the prelude.
  Strings compiling() const;

  bool sanitizes() const { return is_one_of("-fsanitize=address", command_); }

  // Whatever the machine stops is tried once more, and then these throw NoVerdict.
  Outcome run(Strings command, const fs::path& folder) const;
  // Makes `object`, unless it was made from the same source, helpers and flags, and `stamp`.
  Outcome compile(const fs::path& source, const fs::path& object, const std::string& stamp,
                  const Strings& flags = {}) const;
  // Runs one of the programs that it has built, with a limit on its memory.
  Outcome launch(Command command) const;

 private:
  void precompile(const fs::path& folder);
  Outcome persist(const Command& command, bool (*was_stopped)(const Outcome&),
                  const std::string& what) const;

  Mode mode_;
  Confinement confine_;
  Strings command_;
  fs::path prelude_;
};

// What a compiler or a linker that failed has to say, of the code in the file or folder `theirs`.
std::string complaint(const Outcome& outcome, const fs::path& theirs = {});

// Stands for the version of a file that is too large to read.
std::string time_of(const fs::path& file);

}  // namespace tutor
