// The main of the tests that the tutor runs on a learner's code. It reports each test on lines that
// start with a token from the tutor: "begin Suite.Rule", for its first failure "at file:line",
// "threw" if it did, and "says ...", and "end". A todo() adds "hole EXERCISE".
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace {

class Reporter : public testing::EmptyTestEventListener {
 public:
  explicit Reporter(std::string token) : token_(std::move(token)) {}

  void OnTestStart(const testing::TestInfo& test) override {
    test_ = &test;
    failed_ = false;
    report(std::string("begin ") + test.test_suite_name() + "." + test.name());
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed() || test_ == nullptr || std::exchange(failed_, true)) return;
    const bool placed = result.file_name() != nullptr;  // an exception has no place
    report(std::string("at ") + (placed ? result.file_name() : test_->file()) + ":" +
           std::to_string(placed ? result.line_number() : test_->line()));
    if (!placed) report("threw");
    std::istringstream message(result.message());
    for (std::string line; std::getline(message, line);) report("says " + line);
  }

  void OnTestEnd(const testing::TestInfo& /*test*/) override { report("end"); }

 private:
  void report(const std::string& record) const {
    std::printf("%s%s\n", token_.c_str(), record.c_str());
  }

  std::string token_;
  const testing::TestInfo* test_ = nullptr;
  bool failed_ = false;
};

long most_memory = 0;  // in the unit of ru_maxrss

void check_memory(int /*signal*/) {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  if (usage.ru_maxrss <= most_memory) return;
  constexpr std::string_view words = "Over the rss limit.\n";
  _exit(write(STDERR_FILENO, words.data(), words.size()) > 0 ? 1 : 2);
}

// Looks after every hundredth of a second of processor time.
void limit_memory(long megabytes) {
#ifdef __APPLE__
  most_memory = megabytes << 20;
#else
  most_memory = megabytes << 10;
#endif
  std::signal(SIGPROF, check_memory);
  const itimerval often = {{0, 10'000}, {0, 10'000}};
  setitimer(ITIMER_PROF, &often, nullptr);
}

}  // namespace

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // so that a crash loses nothing
  if (const char* megabytes = std::getenv("GRADUS_MEMORY_MB")) limit_memory(std::atol(megabytes));
  testing::InitGoogleTest(&argc, argv);
  if (const char* token = std::getenv("GRADUS_REPORT")) {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Reporter(token));
  }
  return RUN_ALL_TESTS();
}
