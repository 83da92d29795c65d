#include "stages/judge.hpp"

#include <fmt/format.h>

#include "build.hpp"
#include "handout/folders.hpp"
#include "stages/signatures.hpp"
#include "stages/stages.hpp"

namespace tutor::stages {
namespace {

Recipe built_recipe(const Course& course) {
  build(course, {"workbench-stages"});
  return load_recipe(course, "stages");
}

}  // namespace

std::string Verdict::report() const {
  if (!missing.empty()) {
    return fmt::format("  `{}` is missing, or has another signature.\n", missing);
  }
  for (const TestRun& run : runs) {
    if (!run.passed) return describe_failure(run);
  }
  return obstacle;
}

Judge::Judge(const Course& course, Mode mode)
    : all_(load_steps(course)),
      recipe_(built_recipe(course)),
      compiler_(course, recipe_, mode, "stage/checks.hpp"),
      objects_(course.build / "learner/stage-objects") {}

Verdict Judge::judge(const fs::path& mine, const Steps& steps, const fs::path& folder) const {
  if (!fs::exists(mine / "mine.hpp"))
    return {"", "  There is no mine/mine.hpp, which the tests include.\n"};
  std::string source;
  Strings tests;
  for (const Step& step : steps) {
    source += "#include \"" + step.tests.string() + "\"\n";
    append(tests, declared_tests(step.tests));
  }
  write_file(folder / "tests.cpp", source);
  Strings command = compiler_.compiling();
  append(command, {"-Wfatal-errors", "-I" + mine.string(), folder / "tests.cpp"});
  if (const Outcome outcome = add_objects(mine, command); !outcome.ok()) {
    return explain(outcome, mine, steps, folder);
  }
  append(command, recipe_.tests);
  append(command, recipe_.gtest);
  append(command, {"-o", folder / "tests"});
  const Outcome outcome = compiler_.run(command, folder);
  if (!outcome.ok()) return explain(outcome, mine, steps, folder);
  const auto launch = [&](Command test) { return compiler_.launch(std::move(test), folder); };
  return {"", "", run_test_program(folder / "tests", tests, 0, launch)};
}

// Each source is compiled again only if it has changed, or a file that it could include.
Outcome Judge::add_objects(const fs::path& mine, Strings& command) const {
  const std::vector<fs::path> sources = sources_in(mine);
  if (sources.empty()) return {};
  std::string headers = join(compiler_.compiling(), " ");
  for (const fs::path& file : files_under(mine)) {
    if (file.extension() != ".cpp") headers += file.string() + fingerprint_of(mine / file);
  }
  const std::lock_guard turn(compiling_);
  fs::create_directories(objects_);
  const BuildLock lock(objects_);
  for (const fs::path& source : sources) {
    const fs::path object = objects_ / (fingerprint(source.string()) + ".o");
    const fs::path key = object.string() + ".key";
    const std::string wanted = fingerprint(headers + read_file(source));
    command.push_back(object);
    if (fs::exists(key) && read_file(key) == wanted) continue;
    fs::remove(key);
    Strings compile = compiler_.compiling();
    append(compile, {"-Wfatal-errors", "-I" + mine.string(), "-c", source, "-o", object});
    if (Outcome outcome = compiler_.run(compile, objects_); !outcome.ok()) return outcome;
    write_file(key, wanted);
  }
  return {};
}

Verdict Judge::explain(const Outcome& failure, const fs::path& mine, const Steps& steps,
                       const fs::path& folder) const {
  const std::string error = complaint(failure, mine);
  if (trimmed(error).starts_with(mine.string()) || !contains(error, "error")) return {"", error};

  Strings signatures;  // all that these tests may use: their steps' own, and the earlier ones
  for (const Step& step : all_) {
    append(signatures, step.adds);
    if (step.name == steps.back().name) break;
  }
  write_file(folder / "uses.cpp", source_that_uses(signatures));
  Strings command = compiler_.compiling();
  append(command, {"-Wfatal-errors", "-fsyntax-only", "-I" + mine.string(), folder / "uses.cpp"});
  const Outcome probed = compiler_.run(command, folder);
  const std::string missing = probed.ok() ? "" : signature_at_fault(signatures, complaint(probed));
  return {missing, missing.empty() ? error : ""};
}

}  // namespace tutor::stages
