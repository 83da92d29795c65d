// ./gradus check --junit.
#include <fmt/format.h>

#include "learner/report.hpp"

namespace tutor::learner {
namespace {

// Tests that could not be run count as failures, so that the total is the same for everybody.
std::vector<TestReport> all_tests(const Course& course, const Checked& result) {
  if (!result.finding.tests.empty()) return result.finding.tests;
  std::vector<TestReport> tests;
  for (const std::string& test :
       declared_tests(course.root / "chapters" / result.chapter / "tests")) {
    if (result.suites.empty() || is_one_of(test.substr(0, test.find('.')), result.suites)) {
      tests.push_back({test, result.finding.obstacle});
    }
  }
  return tests;
}

}  // namespace

std::string junit_xml(const Course& course, const std::vector<Checked>& results) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Checked& result : results) {
    const std::string suite = as_markup(result.chapter + "." + result.name);
    const std::vector<TestReport> tests = all_tests(course, result);
    std::string cases;
    int failures = 0;
    for (const TestReport& test : tests) {
      cases +=
          fmt::format(R"(    <testcase classname="{}" name="{}">)", suite, as_markup(test.name));
      if (!test.was_run) {
        cases += R"(<skipped message="not run"/>)";
      } else if (!test.failure.empty()) {
        ++failures;
        cases += fmt::format(R"(<failure message="{}">{}</failure>)",
                             as_markup(trimmed(lines_of(test.failure).front())),
                             as_markup(test.failure));
      }
      cases += "</testcase>\n";
    }
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n{}  </testsuite>\n",
        suite, tests.size(), failures, cases);
  }
  return xml + "</testsuites>\n";
}

}  // namespace tutor::learner
