// Memory that is kept for the next array, instead of going back to the system.
#pragma once

#include <gradus/storage.hpp>
#include <unordered_map>
#include <vector>

namespace gradus {

/// The size of buffer to use for `size` bytes, so that arrays of nearly one size can share: the
/// least that is enough among 64, 72, 80, ..., 128, 144, 160, ..., 256, 288, ... (eight even steps
/// from each power of two to the next).
std::int64_t size_class(std::int64_t size);

/// Idle buffers, sorted by size.
class BufferStock {
 public:
  /// A stock that never holds more than `limit` bytes.
  explicit BufferStock(std::int64_t limit) : limit_(limit) {}

  /// Hands over the buffer of exactly `size` bytes that was kept last, which is the likeliest to
  /// be in the cache still, or null if there is none.
  Memory take(std::int64_t size);

  /// Keeps a buffer of `size` bytes, unless that alone is over the limit. If there is no room for
  /// it, the program has moved on to other sizes, so all the older buffers are freed.
  void keep(std::int64_t size, Memory buffer);

  /// The bytes in stock.
  std::int64_t idle_bytes() const { return idle_bytes_; }

 private:
  std::int64_t limit_;
  std::int64_t idle_bytes_ = 0;
  std::unordered_map<std::int64_t, std::vector<Memory>> shelves_;
};

}  // namespace gradus
