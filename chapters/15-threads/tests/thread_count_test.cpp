#include <sched.h>

#include <cmath>
#include <cstdlib>
#include <optional>
#include <tests/expect.hpp>
#include <tests/meetings.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

// Sets GRADUS_NUM_THREADS while it lives, or removes it.
class Setting {
 public:
  explicit Setting(const char* text) {
    if (const char* old = std::getenv(name)) before_ = old;
    put(text);
  }
  ~Setting() { put(before_ ? before_->c_str() : nullptr); }

 private:
  static constexpr const char* name = "GRADUS_NUM_THREADS";
  static void put(const char* text) { text != nullptr ? setenv(name, text, 1) : unsetenv(name); }

  std::optional<std::string> before_;
};

int default_with(const char* text) {
  const Setting setting(text);
  return detail::default_threads();
}

}  // namespace

TEST(ThreadCount, ItIsTheDefaultUntilItIsSet) {
  EXPECT_EQ(num_threads(), detail::default_threads());
  for (const int count : {1, 5, 1024}) {
    const Threads threads(count);
    EXPECT_EQ(num_threads(), count);
    std::thread([count] { EXPECT_EQ(num_threads(), count) << "It is for all threads."; }).join();
  }
}

TEST(ThreadCount, ABadCountIsRefusedAndChangesNothing) {
  const Threads threads(3);
  for (const int count : {0, -1, 1025, std::numeric_limits<int>::min()}) {
    EXPECT_TRUE(throws_with<ValueError>("from 1 to 1024, not " + std::to_string(count),
                                        [&] { set_num_threads(count); }));
  }
  EXPECT_EQ(num_threads(), 3);
}

TEST(ThreadCount, TheEnvironmentMayGiveTheDefault) {
  EXPECT_EQ(default_with("1"), 1);
  EXPECT_EQ(default_with("37"), 37);
  EXPECT_EQ(default_with("1024"), 1024);
  EXPECT_EQ(default_with(""), available_cores());
  EXPECT_EQ(default_with(nullptr), available_cores());
}

TEST(ThreadCount, ABadSettingIsNamed) {
  for (const std::string text : {"0", "-2", "1025", "two", "2x", "2.5", " 2", "4294967298"}) {
    EXPECT_TRUE(throws_with<ValueError>(
        "GRADUS_NUM_THREADS must be a whole number from 1 to 1024, not '" + text + "'",
        [&] { return default_with(text.c_str()); }));
  }
}

#ifdef __linux__
TEST(ThreadCount, TheDefaultCountsOnlyTheCoresThatAreAllowed) {
  // Affinity belongs to a thread, so one that is about to end may narrow its own.
  std::thread([] {
    cpu_set_t allowed, fewer;
    ASSERT_EQ(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    CPU_ZERO(&fewer);
    for (int core = 0, count = 0; core < CPU_SETSIZE && count < 3; ++core) {
      if (!CPU_ISSET(core, &allowed)) continue;
      CPU_SET(core, &fewer);
      ASSERT_EQ(sched_setaffinity(0, sizeof fewer, &fewer), 0);
      const double quota = std::ceil(detail::container_limits().cores);
      EXPECT_EQ(default_with(nullptr), std::min<double>(++count, quota));
    }
  }).join();
}
#endif
