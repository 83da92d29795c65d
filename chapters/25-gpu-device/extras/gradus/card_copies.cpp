#include <algorithm>
#include <gradus/gpu_device.hpp>

namespace gradus::gpu {

Lease lease(int64_t bytes) {
  static Pool& pool = *new Pool;  // never destroyed, for an array may be a static too
  return {new Buffer(pool.take(bytes)), [](const Buffer* buffer) {
            pool.give_back(*buffer);
            delete buffer;
          }};
}

void CardKeeper::upload() const {
  if (dtype_ != boolean) return on_card_->upload({on_host_.get(), static_cast<size_t>(size_)});
  const auto* truths = reinterpret_cast<const uint8_t*>(on_host_.get());
  const std::vector<float> floats(truths, truths + size_);
  on_card_->upload(std::as_bytes(std::span(floats)));
}

void CardKeeper::download() const {
  if (dtype_ != boolean) return on_card_->download({on_host_.get(), static_cast<size_t>(size_)});
  std::vector<float> floats(size_);
  on_card_->download(std::as_writable_bytes(std::span(floats)));
  std::copy(floats.begin(), floats.end(), reinterpret_cast<bool*>(on_host_.get()));
}

}  // namespace gradus::gpu
