#include <cstdlib>
#include <gradus/error.hpp>
#include <gradus/machine.hpp>
#include <gradus/storage.hpp>

namespace gradus {
namespace {

Memory allocate_from_system(std::int64_t size) {
  // The system may promise more than it has, and then kill the program that takes it at its word.
  static const std::int64_t installed = available_memory();
  void* block = nullptr;
  if (size > installed || posix_memalign(&block, 64, size) != 0) {
    throw MemoryError("an array of {} MiB does not fit in memory (this machine has {} MiB in all)",
                      size >> 20, installed >> 20);
  }
  return {static_cast<std::byte*>(block), [](std::byte* bytes) { std::free(bytes); }};
}

}  // namespace

constinit Slot<Memory(std::int64_t)> slots::allocate = allocate_from_system;

Storage::Storage(std::int64_t size) : size_(size) { allocate(); }

Storage::Storage(std::int64_t size, Memory memory) : size_(size), memory_(std::move(memory)) {}

Storage::Storage(std::int64_t size, std::unique_ptr<Recipe> recipe)
    : size_(size), recipe_(std::move(recipe)) {}

const std::byte* Storage::read() { return bytes(); }

std::byte* Storage::write() {
  for (; !readers_.empty(); readers_.pop_back()) {
    if (const auto reader = readers_.back().lock()) reader->read();
  }
  ++version_;
  return bytes();
}

void Storage::add_reader(const std::shared_ptr<Storage>& reader) {
  if (readers_.size() == readers_.capacity()) {
    std::erase_if(readers_, [](const auto& other) { return other.expired(); });
    readers_.reserve(2 * readers_.size());  // so that the next sweep is a long way off
  }
  readers_.push_back(reader);
}

void Storage::allocate() {
  if (size_ > std::ssize(tiny_)) memory_ = slots::allocate(size_);
}

std::byte* Storage::bytes() {
  if (recipe_) allocate();
  std::byte* start = memory_ ? memory_.get() : tiny_.data();
  if (recipe_) {
    recipe_->compute(start);
    recipe_.reset();
  }
  return start;
}

}  // namespace gradus
