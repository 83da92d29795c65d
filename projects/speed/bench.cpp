// Times your library on five pieces of work, and checks that its answers have not changed.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <demo/main.hpp>
#include <filesystem>
#include <fstream>
#include <gradus/error.hpp>
#include <map>

#include "workloads.hpp"

namespace {

struct Result {
  double milliseconds = 0;  // the median
  double answer = 0;
};

using Results = std::map<std::string, Result>;

Results load(const std::string& path) {
  std::ifstream file(path);
  Results results;
  Result result;
  for (std::string name; file >> name >> result.milliseconds >> result.answer;) {
    results[name] = result;
  }
  if (results.empty()) throw gradus::FileError("{} is no file that --save wrote", path);
  return results;
}

// The first call gives the answer and warms the caches. The others are timed.
Result measure(const speed::Work& work, int64_t repeats) {
  const double answer = speed::digest(work());
  std::vector<double> times;
  for (int64_t i = 0; i < repeats; ++i) {
    const gradus::demo::Stopwatch watch;
    work();
    times.push_back(1000 * watch.seconds());
  }
  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];
  fmt::print("{:>10.3f}{:>10.3f}{:>10.3f}", median, times.front(), times.back());
  return {median, answer};
}

void bench(const gradus::demo::Arguments& arguments) {
  const int64_t repeats = arguments.integer("--repeats", 15, 1);
  const std::string save = arguments.text("--save");
  if (std::filesystem::exists(save)) throw gradus::FileError("{} exists already", save);
  const Results before = arguments.has("--against") ? load(arguments.text("--against")) : Results();

  fmt::print("{:<12}{:>10}{:>10}{:>10}\n", "in ms", "median", "least", "most");
  std::string lines;
  bool agrees = true;
  for (const auto& [name, work] : speed::workloads()) {
    if (arguments.text("--only", name) != name) continue;
    fmt::print("{:<12}", name);
    const Result now = measure(work, repeats);
    lines += fmt::format("{} {} {}\n", name, now.milliseconds, now.answer);
    if (before.contains(name)) {
      const Result& old = before.at(name);
      const bool same = std::abs(now.answer - old.answer) <= 1e-6 * std::abs(old.answer);
      agrees = agrees && same;
      fmt::print("{:>8.2f} times as fast, {}", old.milliseconds / now.milliseconds,
                 same ? "same answer" : "DIFFERENT ANSWER");
    }
    fmt::print("\n");
  }
  if (lines.empty()) throw gradus::ValueError("there is no work '{}'", arguments.text("--only"));
  if (!agrees) throw gradus::ValueError("an answer has changed, so its time means nothing");
  if (!save.empty() && !(std::ofstream(save) << lines)) {
    throw gradus::FileError("cannot write {}", save);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return gradus::demo::run(argc, argv,
                           {"Times your library.",
                            {{"--save FILE", "keep the times and the answers in a new file"},
                             {"--against FILE", "compare with those that were kept"},
                             {"--only NAME", "one piece of work, as for a profiler"},
                             {"--repeats N", "how often to time each (15)"}}},
                           bench);
}
