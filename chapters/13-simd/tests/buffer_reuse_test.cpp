#include <gradus/machine.hpp>
#include <simd/fast.hpp>
#include <tests/every_set.hpp>
#include <thread>

namespace gradus {
namespace {

// While this lives, an environment variable has the given value.
class Setting {
 public:
  Setting(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) before_ = old;
    setenv(name, value, 1);
  }
  ~Setting() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

TEST(BufferReuse, TheNextArrayOfNearlyThatSizeGetsTheBuffer) {
  const test::UsingKernels afterwards(kernels());
  const Setting reuse("GRADUS_REUSE_BUFFERS", "1");
  test::on_every_set([] {
    const float* first = ones({1000}, float32).read<float>();
    const std::vector<float> rival(1000);  // which would get the memory, had it been freed
    EXPECT_EQ(ones({1010}, float32).read<float>(), first);
    EXPECT_SAME(zeros({1000}, float32), Array(zeros({1000}, int64))) << "Old numbers show through.";
  });
}

TEST(BufferReuse, AViewKeepsItsBufferOutOfTheStock) {
  test::on_every_set([] {
    const Array view = ones({1000}, float32)[slice(0, 3)];
    const Array next = zeros({1000}, float32).realize();
    EXPECT_SAME(view, {1, 1, 1});
  });
}

TEST(BufferReuse, ItCanBeTurnedOff) {
  const test::UsingKernels afterwards(kernels());
  const Setting reuse("GRADUS_REUSE_BUFFERS", "0");
  test::on_every_set([] { EXPECT_EQ(slots::allocate.current(), slots::allocate.plain()); });
}

TEST(BufferReuse, BuffersAreAlignedAndLongEnough) {
  for (const int64_t size : {17, 65, 1000, 4097, 5 << 20}) {
    const Memory buffer = fast::allocate(size);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(buffer.get()) % 64, 0) << size;
    buffer.get()[size - 1] = std::byte{1};
  }
}

TEST(BufferReuse, ABufferMayOutliveItsThreadAndThatThreadsStock) {
  Memory made_there;
  std::thread([&] {
    thread_local Memory last_to_go;  // made before the stock, and so destroyed after it
    last_to_go = fast::allocate(7000);
    made_there = fast::allocate(7000);
    made_there.get()[6999] = std::byte{7};
  }).join();
  EXPECT_EQ(made_there.get()[6999], std::byte{7});
}

// So many buffers of 64 MiB at once, each with a mark that lasts for as long as its memory does.
int64_t marks_found_in(int count) {
  std::vector<Memory> buffers;
  int64_t found = 0;
  for (int i = 0; i < count; ++i) {
    std::byte& mark = buffers.emplace_back(fast::allocate(64 << 20)).get()[4096];
    found += std::exchange(mark, std::byte{42}) == std::byte{42} ? 1 : 0;
  }
  return found;
}

bool is_fresh_memory_zero() {
  int64_t found = 0;
  for (int i = 0; i < 2; ++i) std::thread([&] { found += marks_found_in(6); }).join();
  return found == 0;
}

TEST(BufferReuse, ALoopKeepsAllItsBuffersUntilOtherSizesAreWanted) {
  if (!is_fresh_memory_zero()) GTEST_SKIP() << "malloc itself keeps large buffers here";
  if (available_memory() < int64_t{2} << 30) GTEST_SKIP() << "the stock is too small here";
  std::thread([] {
    marks_found_in(6);
    EXPECT_EQ(marks_found_in(6), 6);
    fast::allocate(1000);
    EXPECT_EQ(marks_found_in(6), 0) << "The system gives zeros, so these were never given back.";
  }).join();
}

TEST(BufferReuse, AThreadKeepsNoneThatAnotherAskedFor) {
  if (!is_fresh_memory_zero()) GTEST_SKIP() << "malloc itself keeps large buffers here";
  Memory mine = fast::allocate(64 << 20);
  mine.get()[4096] = std::byte{42};
  std::thread([&] {
    fast::allocate(1000);
    mine.reset();
    EXPECT_EQ(marks_found_in(1), 0) << "One that only consumes would pile them up.";
  }).join();
}

}  // namespace
}  // namespace gradus
