// The device "gpu": arrays whose numbers are on the card.
#pragma once

#include <gradus/array.hpp>
#include <gradus/gpu.hpp>
#include <gradus/keeper.hpp>
#include <map>
#include <mutex>

namespace gradus::gpu {

/// The same as `Device("gpu")`. Vulkan is not loaded until an array is put there.
Device device();

/// The size of the buffer that a request gets: at least 256 bytes, and otherwise the next multiple
/// of a quarter of the largest power of 2 that is not above `bytes`.
int64_t size_class(int64_t bytes);

/// Buffers that nobody needs at present, kept for the next request of their class.
class Pool {
 public:
  /// A buffer of `size_class(bytes)`, which is a new one only if none is spare. If the card is
  /// full, the pool lets go of all that it has, and tries once more.
  Buffer take(int64_t bytes);
  /// Keeps a buffer that `take` gave. Queued work may still be using it.
  void give_back(Buffer buffer);

 private:
  std::mutex mutex_;
  std::map<int64_t, std::vector<Buffer>> spare_;  // by size
};

/// A buffer from the program's one pool, which goes back there with its last handle.
using Lease = std::shared_ptr<const Buffer>;
/// Takes one.
Lease lease(int64_t bytes);

/// Keeps a storage's numbers on the card, on the host or on both. It copies them only when one
/// side is about to use them, and the other has newer ones.
class CardKeeper : public Keeper {
 public:
  /// For so many bytes, which neither side has yet.
  explicit CardKeeper(int64_t size) : size_(size) {}

  Device device() const override { return gpu::device(); }
  void before_read(Memory& memory) override;
  void before_write(Memory& memory) override;

  /// The buffer, with the newest numbers in it, for a shader to read or write. The dtype is
  /// `float32` or `bool`, and on the card both are floats.
  const Buffer& before_shader(DType dtype);
  /// Takes note that a shader has been queued to write to it.
  void after_shader_wrote();

 private:
  enum class Newest : uint8_t { both, host, card };

  void upload() const;
  void download() const;

  int64_t size_;
  Memory on_host_;
  Lease on_card_;
  DType dtype_ = float32;
  Newest newest_ = Newest::both;
  std::mutex mutex_;  // two threads may be reading the same weights
};

}  // namespace gradus::gpu
