#include "stages/judge.hpp"

#include <fmt/format.h>

#include "build.hpp"
#include "stages/signatures.hpp"
#include "stages/stages.hpp"

namespace tutor::stages {
namespace {

Manifest built_manifest(const Course& course) {
  build(course, {"workbench-stages"});
  return load_manifest(course, "stages");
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

Judge::Judge(const Course& course, Mode mode, Confinement confine)
    : all_(load_steps(course)),
      manifest_(built_manifest(course)),
      compiler_(course, manifest_, mode, "stage/checks.hpp", std::move(confine)) {}

Verdict Judge::build(const fs::path& mine, const Steps& steps, const fs::path& folder) const {
  if (!fs::exists(mine / "mine.hpp"))
    return {"", "  There is no mine/mine.hpp, which the tests include.\n"};
  std::string tests;
  for (const Step& step : steps) {
    tests += "#line 1 \"" + step.tests.string() + "\"\n" + read_file(step.tests);
  }
  write_file(folder / "tests.cpp", tests);
  const Strings flags = {"-Wfatal-errors", "-I" + mine.string()};
  Strings command = compiler_.compiling();
  append(command, flags);
  command.push_back(folder / "tests.cpp");

  std::string headers;  // any of which a source may include
  for (const fs::path& file : files_under(mine)) {
    if (file.extension() != ".cpp") headers += file.string() + fingerprint_of(mine / file);
  }
  for (const fs::path& source : sources_in(mine)) {
    const fs::path object = folder / (fingerprint(source.string()) + ".o");
    const Outcome outcome = compiler_.compile(source, object, headers, flags);
    if (!outcome.ok()) return explain(outcome, mine, steps, folder);
    command.push_back(object);
  }
  append(command, manifest_.tests);
  append(command, manifest_.gtest);
  append(command, {"-o", folder / "tests"});
  const Outcome outcome = compiler_.run(command, folder);
  return outcome.ok() ? Verdict() : explain(outcome, mine, steps, folder);
}

Verdict Judge::judge(const fs::path& mine, const Steps& steps, const fs::path& folder) const {
  Verdict verdict = build(mine, steps, folder);
  Strings tests;
  for (const Step& step : steps) append(tests, declared_tests(step.tests));
  if (verdict.passed()) verdict.runs = run_tests(compiler_, folder / "tests", tests);
  return verdict;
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
