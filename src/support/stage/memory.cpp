// Counts the bytes that `new` has given out and `delete` has not had back.
#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#else
#include <malloc.h>
#endif

#include <atomic>
#include <cstdlib>
#include <new>

#include "checks.hpp"

namespace {

std::atomic<int64_t> bytes_in_use = 0;

}  // namespace

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* block = std::malloc(size);
  if (block != nullptr) bytes_in_use += malloc_usable_size(block);
  return block;
}

void* operator new(size_t size) {
  if (void* block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  if (block != nullptr) bytes_in_use -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

// A design may keep some memory for reuse, so the first rounds do not count.
stage::Verdict stage::frees_its_memory(const std::function<void()>& round, int rounds) {
  for (int i = 0; i < 40; ++i) round();
  const int64_t before = bytes_in_use;
  for (int i = 0; i < rounds; ++i) round();
  const int64_t each = (bytes_in_use - before) / rounds;
  if (each < 8) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "Each round leaves " << each << " more bytes in use.";
}
