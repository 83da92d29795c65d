// Counting what `new` hands out. Only one source file of a program may include this.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <gradus/function_ref.hpp>
#include <new>

namespace gradus::test {

inline thread_local std::int64_t bytes_from_new = 0;

// The bytes that `work` asks for, as a std::vector does, whether or not it gives them back.
inline std::int64_t heap_bytes_in(FunctionRef<void()> work) {
  const std::int64_t before = bytes_from_new;
  work();
  return bytes_from_new - before;
}

}  // namespace gradus::test

// A program may bring its own `new`.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  gradus::test::bytes_from_new += static_cast<std::int64_t>(size);
  return std::malloc(size > 0 ? size : 1);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
