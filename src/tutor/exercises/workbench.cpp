#include "exercises/workbench.hpp"

#include <algorithm>

#include "build.hpp"
#include "diagnose.hpp"
#include "exercises/shader.hpp"

namespace tutor {
namespace {

// CMake names an object after its source, with the folders that lead to it.
Strings::iterator find_object(Strings& objects, const fs::path& source) {
  return std::find_if(objects.begin(), objects.end(), [&](const std::string& object) {
    return object.ends_with("/" + source.string() + (is_shader(source) ? ".cpp.o" : ".o"));
  });
}

// Whether the file has a function of the name in the linker's "gradus::Array::index(long) const".
bool defines(const fs::path& file, const std::string& symbol) {
  std::string name = symbol.substr(0, symbol.find_first_of("(["));
  name = name.substr(name.rfind(':') + 1) + "(";
  const Strings lines = lines_of(read_file(file));
  return !symbol.empty() && std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    return line.find_first_of(" /") != 0 && contains_any(line, {" " + name, ":" + name});
  });
}

Manifest built_manifest(const Course& course, const Chapter& chapter) {
  build(course, {"workbench-" + chapter.name});
  return load_manifest(course, chapter.name);
}

}  // namespace

Workbench::Workbench(const Course& course, const Chapter& chapter, Mode mode, Confinement confine)
    : Workbench(course, chapter, mode, built_manifest(course, chapter), std::move(confine)) {}

Workbench::Workbench(const Course& course, const Chapter& chapter, Mode mode, Manifest manifest,
                     Confinement confine)
    : course_(course),
      chapter_(chapter),
      mode_(mode),
      manifest_(std::move(manifest)),
      // Every mode sees the same standard headers, so what compiles in one compiles in all.
      compiler_(course, manifest_, mode, "exercise/standard.hpp", std::move(confine)) {}

Built Workbench::link(const std::string& name, const Replacements& files, Strings objects,
                      const Strings& libraries, const fs::path& folder) const {
  fs::create_directories(folder);
  append(objects, manifest_.library);
  // The replacements come first, so that their checked copies of inline functions are the ones
  // kept.
  Strings command = compiler_.command();
  for (const auto& [path, source] : files) {
    const auto reference = find_object(objects, path);
    if (reference == objects.end() && contains(path, "/practice/"))
      continue;  // not in this program
    if (reference == objects.end()) throw std::runtime_error(path + " has no object of its own");
    const fs::path object =
        folder / (replaced(path, "/", "-") + (mode_ == Mode::fast ? ".fast.o" : ".o"));
    if (!fs::is_regular_file(source)) return {{}, "  There is no " + source.string() + "\n", path};
    const Outcome outcome =
        is_shader(path) ? compile_shader(course_, compiler_, fs::absolute(source), object)
                        : compiler_.compile(fs::absolute(source), object, time_of(*reference));
    if (!outcome.ok()) return {{}, complaint(outcome, fs::absolute(source)), path};
    command.push_back(object);
    objects.erase(reference);
  }
  append(command, objects);
  append(command, libraries);
  append(command, manifest_.libraries);
  append(command, {"-o", folder / name});
  const Outcome outcome = compiler_.run(command, folder);
  if (outcome.ok()) return {folder / name, "", ""};
  const std::string early = explain_early_calls(course_, chapter_, outcome.lines);
  if (!early.empty()) return {{}, "  " + early, ""};
  for (const auto& [path, source] : files) {
    if (!defines(course_.root / path, undefined_name(outcome.lines))) continue;
    const std::string advice =
        " must define it, with the name and the parameters that it came with.\n";
    return {{}, complaint(outcome) + "  " + path + advice, path};
  }
  return {{}, complaint(outcome), "", !undefined_name(outcome.lines).empty()};
}

Built Workbench::build_tests(const Replacements& files, const fs::path& folder,
                             Hidden hidden) const {
  Strings objects = manifest_.tests;
  std::erase_if(objects, [&](const fs::path& object) {
    return hidden == Hidden::left_out && object.filename().string().starts_with("hidden_");
  });
  append(objects, manifest_.practice);
  return link("tests", files, objects, manifest_.gtest, fs::absolute(folder));
}

Built Workbench::build_program(const std::vector<fs::path>& sources, const Replacements& files,
                               const fs::path& folder) const {
  fs::create_directories(folder);
  Strings objects = manifest_.demo;
  append(objects, manifest_.practice);
  for (const fs::path& source : sources) {
    // It may include anything, so only the preprocessor can tell whether it has changed.
    const std::string name = fs::absolute(folder) / fingerprint(fs::absolute(source).string());
    Strings command = compiler_.command();
    append(command, {"-E", fs::absolute(source), "-o", name + ".ii"});
    compiler_.run(command, folder);
    const Outcome outcome =
        compiler_.compile(fs::absolute(source), name + ".o", fingerprint_of(name + ".ii"));
    fs::remove(name + ".ii");
    if (!outcome.ok()) return {{}, complaint(outcome, fs::absolute(source)), ""};
    objects.push_back(name + ".o");
  }
  return link("program", files, objects, {}, fs::absolute(folder));
}

Strings Workbench::tests_in(const Strings& suites) const {
  const Strings all = declared_tests(course_.root / "chapters" / chapter_.name / "tests");
  Strings tests;
  for (const std::string& suite : suites) {
    const std::size_t before = tests.size();
    for (const std::string& test : all) {
      if (test.starts_with(suite + ".")) tests.push_back(test);
    }
    if (tests.size() == before)
      throw std::runtime_error(chapter_.name + " has no TEST(" + suite + ", ...)");
  }
  return tests;
}

Strings Workbench::all_suites() const {
  Strings suites;
  for (const std::string& test :
       declared_tests(course_.root / "chapters" / chapter_.name / "tests")) {
    const std::string suite = test.substr(0, test.find('.'));
    if (!is_one_of(suite, suites)) suites.push_back(suite);
  }
  return suites;
}

}  // namespace tutor
