// Catching a kernel that touches memory past the end of a row, even if it ignores what it finds.
#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <functional>

namespace gradus::test {

// A page of ones, and then a page that is out of bounds. While this lives, a fault jumps to
// `on_fault`. Linux reports one as SIGSEGV, and macOS as SIGBUS.
class Fence {
 public:
  static inline sigjmp_buf on_fault;

  Fence() {
    std::fill(static_cast<float*>(pages_), end(), 1.f);
    mprotect(end(), page_, PROT_NONE);
    struct sigaction jump = {};
    jump.sa_handler = [](int) { siglongjmp(on_fault, 1); };
    sigaction(SIGSEGV, &jump, &usual_segv_);
    sigaction(SIGBUS, &jump, &usual_bus_);
  }
  Fence(const Fence&) = delete;
  ~Fence() {
    sigaction(SIGSEGV, &usual_segv_, nullptr);
    sigaction(SIGBUS, &usual_bus_, nullptr);
    munmap(pages_, 2 * page_);
  }

  float* end() const { return static_cast<float*>(pages_) + page_ / sizeof(float); }

 private:
  size_t page_ = sysconf(_SC_PAGESIZE);
  void* pages_ = mmap(nullptr, 2 * page_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  struct sigaction usual_segv_ = {}, usual_bus_ = {};
};

// Calls `use` with the end of the ones. It must do its work on this thread.
inline testing::AssertionResult stops_at_the_fence(const std::function<void(float* end)>& use) {
  const Fence fence;
  // The 1 saves the signal mask too, or the signal would stay blocked after the jump.
  if (sigsetjmp(Fence::on_fault, 1) != 0) {
    return testing::AssertionFailure() << "It failed on a row that ends where the memory does.";
  }
  use(fence.end());
  return testing::AssertionSuccess();
}

}  // namespace gradus::test
