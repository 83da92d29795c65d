#include "python.hpp"

#include "build.hpp"

namespace tutor {
namespace {

// Asks pip, which neither downloads nor changes anything here.
bool already_has(const std::filesystem::path& python, const std::filesystem::path& requirements) {
  return capture({{python, "-m", "pip", "install", "--dry-run", "--no-index", "--isolated", "-r",
                   requirements}})
      .ok();
}

}  // namespace

std::string python_with(const Course& course, const std::string& requirements,
                        const std::string& name) {
  const std::filesystem::path venv = course.build / name;
  const std::filesystem::path for_tests = course.build / "venv/bin/python";
  const BuildLock lock(course);
  if (name != "venv" && already_has(for_tests, course.root / requirements)) return for_tests;
  if (!run({{"sh", course.root / "src/tutor/venv.sh", venv, course.root / requirements}}).ok()) {
    throw std::runtime_error("could not set up Python with " + requirements);
  }
  return venv / "bin/python";
}

Command book_tool(const Course& course, const std::string& python, const std::string& package) {
  return {{python, "-B", "-m", package, "--build", course.build},
          {},
          {{"PYTHONPATH", course.root / "src/book"}}};
}

}  // namespace tutor
