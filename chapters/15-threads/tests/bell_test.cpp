#include <future>
#include <gradus/bell.hpp>
#include <list>
#include <tests/meetings.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;
using namespace std::chrono_literals;

namespace {

// A thread that waits for a bell. If it never wakes it is left behind, with its share of the bell,
// so that the test can fail instead of hanging.
class Listener {
 public:
  Listener(std::shared_ptr<detail::Bell> bell, int64_t heard) {
    std::packaged_task<int64_t()> task([bell, heard, id = id_] {
#ifdef __linux__
      *id = pthread_self();
#else
      *id = 1;
#endif
      return bell->wait(heard);
    });
    answer_ = task.get_future();
    thread_ = std::thread(std::move(task));
    eventually([&] { return *id_ != 0; });
  }

  ~Listener() {
    if (thread_.joinable()) thread_.detach();
  }

  pthread_t id() const { return *id_; }

  // Throws whatever `wait` threw.
  bool has_returned() const {
    if (answer_.wait_for(0s) != std::future_status::ready) return false;
    answer_.get();
    return true;
  }

  // What `wait` returns, or -1 if it does not.
  int64_t answer() {
    if (!eventually([&] { return answer_.wait_for(0s) == std::future_status::ready; })) return -1;
    thread_.join();
    return answer_.get();
  }

 private:
  std::shared_ptr<std::atomic<pthread_t>> id_ = std::make_shared<std::atomic<pthread_t>>(0);
  std::shared_future<int64_t> answer_;
  std::thread thread_;
};

// A bell that has rung once.
std::shared_ptr<detail::Bell> rung_bell(std::chrono::microseconds patience) {
  auto bell = std::make_shared<detail::Bell>(patience);
  bell->ring();
  return bell;
}

}  // namespace

TEST(Bells, ARingThatNobodyHeardIsNotLost) {
  for (const auto patience : {0us, 1000us}) {
    const auto bell = rung_bell(patience);
    bell->ring();
    bell->ring();
    ASSERT_EQ(Listener(bell, 1).answer(), 3) << "It rang three times before the wait began (-1 "
                                                "means that the wait never ended). Look at "
                                                "the count before you sleep, and return the count.";
  }
}

TEST(Bells, AWaitLastsUntilTheNextRing) {
  const auto bell = rung_bell(100us);
  Listener listener(bell, 1);
  std::this_thread::sleep_for(20ms);
  EXPECT_FALSE(listener.has_returned()) << "The one ring so far had been heard. Wait for another.";
  bell->ring();
  EXPECT_EQ(listener.answer(), 2) << "ring must notify the condition variable.";
}

TEST(Bells, OneRingWakesEverySleeper) {
  const auto bell = rung_bell(0us);
  Listener listeners[] = {{bell, 1}, {bell, 1}, {bell, 1}};
  std::this_thread::sleep_for(50ms);  // they should wake whether or not they are asleep by now
  bell->ring();
  for (Listener& listener : listeners) {
    ASSERT_EQ(listener.answer(), 2) << "One of three slept on. Use notify_all.";
  }
}

#ifdef __linux__
TEST(Bells, AThreadSleepsWhenItsPatienceRunsOut) {
  const auto bell = rung_bell(100us);
  Listener listener(bell, 1);
  const bool slept = settles(listener.id(), State::asleep);
  bell->ring();
  ASSERT_EQ(listener.answer(), 2);
  EXPECT_TRUE(slept) << "After patience_, a thread must sleep on the condition variable.";
}

TEST(Bells, UntilThenItStaysAwakeAndListens) {
  const auto bell = rung_bell(1h);
  Listener listener(bell, 1);
  const bool awake = settles(listener.id(), State::awake);
  bell->ring();
  ASSERT_EQ(listener.answer(), 2) << "Keep looking at the count while you are awake.";
  EXPECT_TRUE(awake) << "Its patience was an hour. Until that runs out, look and yield in a loop.";
}
#endif

TEST(Bells, AnyNumberOfRingsIsCounted) {
  for_random_cases(
      [](Generator& random) {
        const int64_t rings = random.integer(1, 200), heard = random.integer(0, rings);
        const auto bell = rung_bell(random.integer(0, 2) * 1000us);
        for (int64_t i = 1; i < rings; ++i) bell->ring();
        EXPECT_EQ(Listener(bell, heard).answer(), rings)
            << "It had heard " << heard
            << ". Look at the count before you sleep, and return the count.";
      },
      20);
}

TEST(Bells, AnyNumberOfListenersWaitForTheNextRing) {
  for_random_cases(
      [](Generator& random) {
        const int64_t rings = random.integer(1, 200), count = random.integer(1, 5);
        SCOPED_TRACE(testing::Message()
                     << count << " listeners have heard all " << rings << " rings");
        const auto bell = rung_bell(random.integer(0, 2) * 100us);
        for (int64_t i = 1; i < rings; ++i) bell->ring();
        std::list<Listener> listeners;
        for (int64_t i = 0; i < count; ++i) listeners.emplace_back(bell, rings);
        std::this_thread::sleep_for(5ms);
        EXPECT_FALSE(listeners.front().has_returned()) << "Wait for another ring.";
        bell->ring();
        for (Listener& listener : listeners)
          ASSERT_EQ(listener.answer(), rings + 1) << "Use notify_all.";
      },
      10);
}
