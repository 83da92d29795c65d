#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <gradus/error.hpp>
#include <gradus/threads.hpp>
#include <string_view>

namespace gradus {
namespace {

constexpr int most_threads = 1024;
std::atomic<int> chosen_threads = 0;  // 0 until it is first needed

}  // namespace

int detail::default_threads() {
  const char* setting = std::getenv("GRADUS_NUM_THREADS");
  if (setting == nullptr || *setting == '\0') return std::min(available_cores(), most_threads);
  const std::string_view text = setting;
  int count = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  if (*end != '\0' || count < 1 || count > most_threads) {
    throw ValueError("GRADUS_NUM_THREADS must be a whole number from 1 to {}, not '{}'",
                     most_threads, text);
  }
  return count;
}

int num_threads() {
  int unset = 0;
  if (chosen_threads == 0) chosen_threads.compare_exchange_strong(unset, detail::default_threads());
  return chosen_threads;
}

void set_num_threads(int count) {
  if (count < 1 || count > most_threads) {
    throw ValueError("set_num_threads: the count is from 1 to {}, not {}", most_threads, count);
  }
  chosen_threads = count;
}

}  // namespace gradus
