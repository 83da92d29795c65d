#include <gradus/array_slots.hpp>
#include <gradus/keeper.hpp>

namespace gradus {

Storage::Storage(std::int64_t size, Device device) : size_(size) {
  if (device == cpu) {
    memory_ = slots::allocate(size);
  } else {
    Keeper::appoint(*this, device.driver()->new_keeper(size));
  }
}

Storage::~Storage() { delete keeper_; }

const std::byte* Storage::read() {
  if (Keeper* keeper = keeper_) keeper->before_read(memory_);
  return memory_.get();
}

std::byte* Storage::write() {
  if (Keeper* keeper = keeper_) keeper->before_write(memory_);
  ++version_;
  return memory_.get();
}

Device Storage::device() const {
  const Keeper* keeper = keeper_;
  return keeper == nullptr ? cpu : keeper->device();
}

}  // namespace gradus
