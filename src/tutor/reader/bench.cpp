// ./gradus bench [FILTER]: our times beside those of NumPy, PyTorch and OpenBLAS.
#include "build.hpp"
#include "python.hpp"
#include "reader/reader.hpp"
#include "status.hpp"

namespace tutor {

int bench_command(const Course& course, const Arguments& arguments) {
  const std::filesystem::path driver = course.root / "tests/bench/bench.py";
  if (!std::filesystem::exists(driver)) {
    throw UsageError("this copy of the course has no tests/bench. Run it in the whole course.");
  }
  build(course, {"bench"});
  // The tests have the same peers, so PyTorch is downloaded only once.
  const std::string python = python_with(course, "tests/requirements.txt", "venv");
  Command command{{python, "-B", driver, "--program", course.build / "bin/bench"}};
  for (const char* option : {"--markdown", "--quick"}) {
    if (arguments.has(option)) command.arguments.emplace_back(option);
  }
  command.arguments.insert(command.arguments.end(), {"--", arguments.text("FILTER")});
  return exit_like(run(command).status);
}

}  // namespace tutor
