// All that we ask of a graphics card: memory, and a queue of work. Vulkan is behind it, and is
// loaded by the first call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gradus/error.hpp>
#include <memory>
#include <span>
#include <vector>

namespace gradus {

/// There is no GPU, or it has stopped working.
struct DeviceError : Error {
  using Error::Error;
};

}  // namespace gradus

namespace gradus::gpu {

/// What there is to know of the card.
struct Card {
  std::string name;              ///< as its maker gives it
  bool is_software;              ///< whether the processor is only playing the part
  std::int64_t memory;           ///< how many bytes it has
  std::int64_t largest_binding;  ///< the most bytes of a buffer that a shader can see at once
  std::int64_t alignment;        ///< a binding starts at a multiple of so many bytes
};

/// The card in use, which is a real one if there is any. The environment variable `GRADUS_GPU` may
/// hold part of another's name, or "software" to prefer that. With none, it is a `DeviceError`.
const Card& card();

/// Whether there is one, real or not.
bool is_available();

/// How many of its bytes our buffers hold.
std::int64_t memory_in_use();
/// From now on, a buffer that would take that beyond `bytes` is refused, as if the card were full.
void limit_memory(std::int64_t bytes);

/// A handle to some of the card's memory, which lasts for as long as queued work needs it.
class Buffer {
 public:
  /// A handle to nothing.
  Buffer() = default;
  /// Fresh bytes, not yet initialised. If the card has no room, it is a `MemoryError`.
  explicit Buffer(std::int64_t size);

  /// The number of bytes.
  std::int64_t size() const { return size_; }

  /// Queues a copy of whole 4-byte words to the start of the buffer. They are read at once.
  void upload(std::span<const std::byte> bytes) const;
  /// Waits for all queued work, and copies from the start of the buffer.
  void download(std::span<std::byte> bytes) const;

 private:
  friend class Queue;
  struct Body;
  std::shared_ptr<Body> body_;
  std::int64_t size_ = 0;
};

/// The stretch of a buffer that a shader sees as one of its arrays.
struct Binding {
  Binding(const Buffer& whole) : Binding(whole, 0, whole.size()) {}
  Binding(Buffer whole, std::int64_t first, std::int64_t count)
      : buffer(std::move(whole)), start(first), size(count) {}

  Buffer buffer;       ///< whose stretch it is
  std::int64_t start;  ///< in bytes
  std::int64_t size;   ///< likewise
};

/// A compiled shader, in the language SPIR-V.
using Code = std::span<const std::uint32_t>;
/// The build turns each file NAME.comp into a function `shaders::NAME` of this type.
using Shader = Code (*)();

/// The most groups along one axis that every card allows.
inline constexpr std::int64_t most_groups = 65'535;

/// How many groups of threads to start, along each of three axes.
struct Groups {
  std::int64_t x = 1;  ///< across
  std::int64_t y = 1;  ///< down
  std::int64_t z = 1;  ///< deep
};

/// Queues one run of a shader, which begins when all earlier work is done. It gets up to 8 arrays,
/// up to 32 words as its push constants, and `variant` as its constant number 0.
void dispatch(Shader shader, Groups groups, const std::vector<Binding>& bindings,
              const std::vector<std::int32_t>& constants, int variant = 0);

/// Returns when all queued work is done.
void wait();

/// What has passed between the host and the card since the program began.
struct Traffic {
  std::int64_t uploads = 0;     ///< copies to the card
  std::int64_t bytes_up = 0;    ///< in all of those
  std::int64_t downloads = 0;   ///< copies back
  std::int64_t bytes_down = 0;  ///< in all of those
  std::int64_t dispatches = 0;  ///< runs of a shader
  std::int64_t batches = 0;     ///< lists of work that were handed over
  std::int64_t buffers = 0;     ///< requests for memory

  /// What has passed since the `earlier` count.
  Traffic operator-(const Traffic& earlier) const;
};

/// The counts so far. It does not load Vulkan.
Traffic traffic();

}  // namespace gradus::gpu
