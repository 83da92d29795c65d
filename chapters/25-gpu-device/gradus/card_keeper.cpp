#include <gradus/array_slots.hpp>
#include <gradus/gpu_device.hpp>

namespace gradus::gpu {

void CardKeeper::before_read(Memory& memory) {
  const std::lock_guard lock(mutex_);
  if (!on_host_) memory = on_host_ = slots::allocate(size_);
  // EXERCISE: Call download() if it is needed, and keep newest_ true. It may throw.
  if (newest_ != Newest::card) return;
  download();
  newest_ = Newest::both;
  // END EXERCISE
}

void CardKeeper::before_write(Memory& memory) {
  // EXERCISE: The host is about to change some of the numbers, and perhaps not all.
  before_read(memory);
  newest_ = Newest::host;
  // END EXERCISE
}

const Buffer& CardKeeper::before_shader(DType dtype) {
  const std::lock_guard lock(mutex_);
  dtype_ = dtype;
  if (!on_card_) on_card_ = lease(size_ / item_size(dtype) * 4);
  // EXERCISE: Call upload() if it is needed, and return *on_card_.
  if (newest_ == Newest::host) {
    upload();
    newest_ = Newest::both;
  }
  return *on_card_;
  // END EXERCISE
}

void CardKeeper::after_shader_wrote() {
  // EXERCISE: Copy nothing.
  newest_ = Newest::card;
  // END EXERCISE
}

}  // namespace gradus::gpu
