// Building a chapter's programs with somebody's own versions of some files, and running its tests.
// Everything else is prebuilt from the reference, so a try costs one small compilation and a link.
#pragma once

#include <map>

#include "exercises/compiler.hpp"
#include "exercises/test_run.hpp"

namespace tutor {

// For a path such as "chapters/01-ndarray/gradus/strides.cpp", the file to compile in its place.
// It must belong to an exercise of the chapter, or of one that the chapter builds on.
using Replacements = std::map<std::string, fs::path>;

// A teacher's tests, which students must not see: tests/hidden_*.cpp.
enum class Hidden { left_out, included };

struct Built {
  fs::path program;
  std::string error;    // the compiler's or the linker's first complaint
  std::string culprit;  // the key of the replacement that kept it from building, if one did
  bool lacks_definition = false;  // whether the linker missed a function

  bool ok() const { return error.empty(); }
};

// Once made, it may be used from several threads, each with a folder of its own.
class Workbench {
 public:
  // Builds what is shared, with a progress bar if that takes time. It takes the BuildLock.
  Workbench(const Course& course, const Chapter& chapter, Mode mode, Confinement confine = {});
  // With a manifest whose objects have been built already.
  Workbench(const Course& course, const Chapter& chapter, Mode mode, Manifest manifest,
            Confinement confine = {});

  // The same prebuilt objects, with the replacements compiled in another way.
  Workbench in_mode(Mode mode) const {
    return mode == mode_ ? *this : Workbench(course_, chapter_, mode, manifest_);
  }

  // Objects stay in `folder`, and are compiled again only if their source or the course changes.
  Built build_tests(const Replacements& files, const fs::path& folder,
                    Hidden hidden = Hidden::included) const;
  // The manifest's demo must have no main.
  Built build_program(const std::vector<fs::path>& sources, const Replacements& files,
                      const fs::path& folder) const;

  // "Suite.Rule" for each plain TEST of these suites, in the order of the chapter's sources.
  Strings tests_in(const Strings& suites) const;
  // The suites in the chapter's sources that have such tests.
  Strings all_suites() const;

  const Compiler& compiler() const { return compiler_; }

 private:
  Built link(const std::string& name, const Replacements& files, Strings objects,
             const Strings& libraries, const fs::path& folder) const;

  Course course_;
  Chapter chapter_;
  Mode mode_;
  Manifest manifest_;
  Compiler compiler_;
};

}  // namespace tutor
