#include <cstdlib>
#include <gradus/array_slots.hpp>
#include <gradus/machine.hpp>

namespace gradus {
namespace {

Memory allocate_from_system(int64_t size) {
  // The system may promise more than it has, and then kill the program that takes it at its word.
  static const int64_t installed = available_memory();
  void* block = nullptr;
  const size_t alignment = size > 16 ? 64 : 16;  // for which malloc need not search
  if (size > installed || posix_memalign(&block, alignment, std::max<int64_t>(size, 1)) != 0) {
    throw MemoryError("an array of {} MiB does not fit in memory (this machine has {} MiB in all)",
                      size >> 20, installed >> 20);
  }
  return {static_cast<std::byte*>(block), [](std::byte* bytes) { std::free(bytes); }};
}

}  // namespace

constinit Slot<Memory(int64_t)> slots::allocate = allocate_from_system;
constinit Slot<Array(const Array&, DType)> slots::copy = plain_copy;

Array Array::copy() const { return slots::copy(*this, dtype()); }

Array Array::to(DType dtype) const {
  return dtype == this->dtype() ? *this : slots::copy(*this, dtype);
}

Scalar half_element(const Array& array, int64_t position) {
  return Array(array.storage(), array.dtype(), {}, {}, array.offset() + position)
      .to(float32)
      .item();
}

Array Array::realize() const {
  if (device() == cpu) storage()->read();  // which on any other device would fetch the numbers
  return *this;
}

}  // namespace gradus
