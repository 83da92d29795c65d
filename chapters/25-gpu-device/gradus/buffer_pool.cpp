#include <bit>
#include <gradus/gpu_device.hpp>

namespace gradus::gpu {

int64_t size_class(int64_t bytes) {
  // EXERCISE: At least 256. Otherwise round up to a multiple of a quarter of the largest power
  // | of 2 that is not above `bytes`, which std::bit_floor finds for an unsigned number.
  if (bytes <= 256) return 256;
  const auto step = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(bytes)) / 4);
  return (bytes + step - 1) / step * step;
  // END EXERCISE
}

Buffer Pool::take(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  // EXERCISE: Take one from spare_, or make a Buffer, which throws a MemoryError if there is no
  // | room. A buffer that you let go of is not freed before its queued work is done: see wait().
  const int64_t size = size_class(bytes);
  if (std::vector<Buffer>& spare = spare_[size]; !spare.empty()) {
    Buffer buffer = spare.back();
    spare.pop_back();
    return buffer;
  }
  try {
    return Buffer(size);
  } catch (const MemoryError&) {
    spare_.clear();
    wait();
    return Buffer(size);
  }
  // END EXERCISE
}

void Pool::give_back(Buffer buffer) {
  const std::lock_guard lock(mutex_);
  spare_[buffer.size()].push_back(std::move(buffer));
}

}  // namespace gradus::gpu
