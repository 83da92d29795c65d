#include "exercises/test_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <random>

#include "exercises/explain.hpp"

namespace tutor {
namespace {

constexpr const char* sanitizer_options =
    "detect_leaks=0:detect_container_overflow=0:handle_abort=1:allocator_may_return_null=1:"
    "detect_stack_use_after_return=1:hard_rss_limit_mb=600:quarantine_size_mb=32:color=never:"
    "print_legend=0";

// Names that are not cut at each capital or digit: as a test spells them, and as prose does.
const std::map<std::string, std::string> spellings = {
    {"Adam", "Adam"},          {"AdamW", "AdamW"},     {"Bfloat16", "bfloat16"},
    {"Float16", "float16"},    {"Float32", "float32"}, {"Float64", "float64"},
    {"Gpt2", "GPT-2"},         {"Gpt2s", "GPT-2's"},   {"Int32", "int32"},
    {"Int64", "int64"},        {"NaN", "NaN"},         {"Nan", "NaN"},
    {"NumPy", "NumPy"},        {"NumPys", "NumPy's"},  {"PyTorch", "PyTorch"},
    {"PyTorchs", "PyTorch's"}, {"Python", "Python"},   {"Pythons", "Python's"},
    {"Uint8", "uint8"},        {"Utf8", "UTF-8"}};

// "KeepsFloat32" as "Keeps", "Float" and "32".
Strings pieces_of(const std::string& name) {
  Strings pieces;
  char last = ' ';
  for (const char c : name) {
    const bool starts_number = std::isdigit(c) != 0 && std::isdigit(last) == 0;
    if (pieces.empty() || std::isupper(c) != 0 || starts_number) pieces.emplace_back();
    pieces.back() += c;
    last = c;
  }
  return pieces;
}

// "EachAxisAgreesWithNumPy" as "each axis agrees with NumPy".
std::string in_words(const std::string& name) {
  const Strings pieces = pieces_of(name);
  Strings words;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::string word = pieces[i];
    if (i + 1 < pieces.size() && spellings.contains(word + pieces[i + 1])) word += pieces[++i];
    if (spellings.contains(word)) {
      word = spellings.at(word);
    } else {
      word[0] = static_cast<char>(std::tolower(word[0]));
    }
    words.push_back(word);
  }
  return join(words, " ");
}

// A verdict must not depend on the user's settings or on the number of cores. Each thread counts
// against the limits, and glibc would set 64 MB aside for each.
Command command_to_run(const fs::path& program, const Strings& tests, const Trial& trial,
                       const std::string& token) {
  const int seconds = 4 + static_cast<int>(tests.size()) / 4;
  return {{program, "--gtest_filter=" + join(tests, ":")},
          program.parent_path(),
          {{"GRADUS_SEED", std::to_string(trial.seed)},
           {"GRADUS_CASES", std::to_string(trial.most_cases)},
           {"GRADUS_REPORT", token},
           {"GRADUS_REUSE_BUFFERS", "0"},
           {"GRADUS_KERNELS", ""},
           {"GRADUS_LAZY", "0"},
           {"GRADUS_NUM_THREADS", "2"},
           {"GRADUS_GPU", "software"},
           {"LP_NUM_THREADS", "2"},  // of that device
           {"MESA_SHADER_CACHE_DISABLE", "true"},
           {"NODEVICE_SELECT", "1"},
           {"MALLOC_ARENA_MAX", "1"},
           {"ASAN_OPTIONS", sanitizer_options}},
          {seconds, 10 * seconds, 0, mebibyte, trial.for_marks}};
}

// The tests that the program began. If it stopped in the middle of one, that is the last.
TestRuns read_report(const Outcome& outcome, const std::string& token, const Strings& expected) {
  TestRuns runs;
  TestRun current;
  bool failed = false;
  bool threw = false;
  std::string if_stopped;  // the likely cause, if the test has named one ahead
  for (const std::string& line : outcome.lines) {
    const std::size_t at = std::min(line.find(token), line.size());
    if (at > 0) current.printed.push_back(line.substr(0, at));
    const std::string record = line.substr(std::min(at + token.size(), line.size()));
    const std::string text = record.substr(record.find(' ') + 1);
    if (record.starts_with("begin ") && is_one_of(text, expected)) {
      current = {text};
      failed = threw = false;
      if_stopped.clear();
    } else if (record.starts_with("if-stopped ")) {
      if_stopped = text;
    } else if (record.starts_with("hole ") && !failed) {
      current.hole = text;
    } else if (record == "threw") {
      threw = true;
    } else if (record.starts_with("at ")) {
      current.place = text;
      failed = true;
    } else if (record.starts_with("says ")) {
      current.message.push_back(text);
    } else if (record == "end" && !current.name.empty()) {
      current.passed = !failed;
      current.message = plain_message(current.message);
      if (threw && !if_stopped.empty()) current.message.push_back(if_stopped);
      runs.push_back(std::exchange(current, {}));
    }
  }
  if (runs.empty() && current.name.empty()) current.name = expected.front();
  if (!current.name.empty()) {
    current.timed_out = outcome.timed_out;
    current.message = plain_message(current.message);
    if (!failed) explain_stop(outcome, current);
    if (!failed && !if_stopped.empty()) current.message.push_back(if_stopped);
    runs.push_back(current);
  }
  return runs;
}

}  // namespace

bool all_passed(const TestRuns& runs) {
  return std::all_of(runs.begin(), runs.end(), [](const TestRun& run) { return run.passed; });
}

std::string describe_failure(const TestRun& run) {
  std::string text = fmt::format("  Rule: {}\n", in_words(run.name.substr(run.name.find('.') + 1)));
  const std::size_t in_course = run.place.rfind("chapters/");
  if (!run.place.empty()) {
    text += fmt::format("  At:   {}\n",
                        run.place.substr(in_course == std::string::npos ? 0 : in_course));
  }
  Strings message = run.message;
  if (message.size() > 24) {  // the likely cause comes last, so it is the middle that goes
    message.erase(message.begin() + 18, message.end() - 5);
    message[18] = "...";
  }
  text += "\n" + excerpt(message, 24);
  if (!run.printed.empty()) text += "\n  It printed:\n" + excerpt(run.printed, 8);
  return text;
}

Strings declared_tests(const fs::path& place, const std::string& part) {
  std::vector<fs::path> sources = {place};
  if (fs::is_directory(place)) sources.assign(fs::directory_iterator(place), {});
  std::sort(sources.begin(), sources.end());
  Strings tests;
  for (const fs::path& source : sources) {
    if (source.extension() != ".cpp") continue;
    const std::string text = read_file(source);
    const std::string macro = "\nTEST(";
    for (std::size_t at = 0; (at = text.find(macro, at)) != std::string::npos;) {
      at += macro.size();
      if (!contains(text.substr(at, text.find("\n}", at) - at), part)) continue;
      std::string name = text.substr(at, text.find(')', at) - at);
      std::erase_if(name, [](unsigned char c) { return std::isspace(c) != 0; });
      tests.push_back(replaced(name, ",", "."));
    }
  }
  return tests;
}

TestRuns run_tests(const Compiler& compiler, const fs::path& program, const Strings& tests,
                   const Trial& trial) {
  // The token keeps the report apart from whatever the code under test prints.
  const std::string token = fmt::format("report-{:08x}:", std::random_device()());
  TestRuns runs;
  for (const std::string& test : tests) {
    runs.push_back({test, false, "", {"It was not run, since others took too long."}, {}, false});
  }
  int patience = trial.for_marks ? 3 : 1;
  for (Strings waiting = tests; !waiting.empty() && patience > 0;) {
    const Outcome outcome = compiler.launch(command_to_run(program, waiting, trial, token));
    for (const TestRun& run : read_report(outcome, token, waiting)) {
      runs[std::find(tests.begin(), tests.end(), run.name) - tests.begin()] = run;
      std::erase(waiting, run.name);
    }
    if (outcome.timed_out) --patience;
  }
  return runs;
}

}  // namespace tutor
