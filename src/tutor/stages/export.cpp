// ./gradus export DIR: the learner's library, with the tests that it has passed, as a repository.
#include <fmt/format.h>

#include "copies.hpp"
#include "process.hpp"
#include "stages/progress.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::stages {
namespace {

constexpr const char* build_text = R"(cmake_minimum_required(VERSION 3.22...3.31)
project(mine LANGUAGES CXX)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS mine/*.cpp)
add_library(mine INTERFACE)
target_sources(mine INTERFACE ${sources})
target_include_directories(mine INTERFACE mine)
target_compile_features(mine INTERFACE cxx_std_20)

if(PROJECT_IS_TOP_LEVEL)
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(tests ${tests})
  target_include_directories(tests PRIVATE tests)
  target_link_libraries(tests PRIVATE mine GTest::gtest_main)
  target_precompile_headers(tests PRIVATE tests/stage/checks.hpp)
  # The tests are one file to the compiler, so a header may define functions that are not inline.
  set_target_properties(tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${sources} tests/stage/memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  enable_testing()
  gtest_discover_tests(tests)
endif()
)";

constexpr const char* readme_text = R"(# mine

A small tensor library in C++20, written from an empty file along the stages of the Gradus course.
To run its tests you need CMake and GoogleTest:

```sh
cmake -S . -B build
cmake --build build
ctest --test-dir build
```

To use it in a CMake project, add this folder with `add_subdirectory`, link `mine`, and
`#include <mine.hpp>`. The tests are the course's, under [its licence](tests/LICENSE).

## What it has

Everything is in `namespace mine`, and `Ints` is `std::vector<int64_t>`.

```cpp
{}```
)";

}  // namespace

int export_command(const Course& course, const Arguments& arguments) {
  const learner::Record record(course);
  const Progress progress(record);
  const fs::path out = arguments.text("DIR");
  require_vacant(out);
  if (is_within(out, progress.mine())) throw UsageError("the repository cannot be inside mine/");
  const Steps passed =
      those(progress.steps(), [&](const Step& step) { return progress.has_passed(step); });
  if (passed.empty()) throw UsageError("no step has passed yet. See ./gradus check");

  std::string signatures;
  for (const Step& step : passed) {
    write_file(out / "tests" / (step.stage() + "_" + step.tests.filename().string()),
               read_file(step.tests));
    for (const std::string& signature : step.adds) signatures += signature + ";\n";
  }
  for (const char* file :
       {"arrays.hpp", "checks.cpp", "checks.hpp", "library.hpp", "memory.cpp", "tensors.hpp"}) {
    write_file(out / "tests/stage" / file, read_file(course.root / "src/support/stage" / file));
  }
  fs::copy(progress.mine(), out / "mine", fs::copy_options::recursive);
  write_file(out / "tests/LICENSE", read_file(course.root / "LICENSE"));
  write_file(out / "CMakeLists.txt", build_text);
  write_file(out / "README.md", fmt::format(fmt::runtime(readme_text), signatures));
  write_file(out / ".gitignore", "/build/\n");
  const bool has_git = capture({{"git", "init"}, out}).ok();
  fmt::print(
      "Your library is in {}, with the tests of {} steps. Its README says how to build it.\n",
      out.string(), passed.size());
  if (has_git) fmt::print("It is a git repository, whose first commit is yours to make.\n");
  return exit_done;
}

}  // namespace tutor::stages
