// The row of bytes that an array and its views share.
#pragma once

#include <atomic>
#include <cstddef>
#include <gradus/device.hpp>
#include <memory>

namespace gradus {

/// A block of bytes that knows how to free itself.
using Memory = std::shared_ptr<std::byte>;

/// Bytes, reached only through `read` and `write`.
class Storage {
 public:
  /// Fresh bytes, not yet initialised.
  explicit Storage(std::int64_t size, Device device = cpu);
  /// Bytes that someone else provides.
  Storage(std::int64_t size, Memory memory) : size_(size), memory_(std::move(memory)) {}
  ~Storage();

  /// The first byte, to read from.
  const std::byte* read();
  /// The first byte, to write through.
  std::byte* write();

  /// The number of bytes.
  std::int64_t size() const { return size_; }
  /// How many times they have been written to.
  std::int64_t version() const { return version_; }
  /// Where they are kept.
  Device device() const;

 private:
  std::int64_t size_;
  std::int64_t version_ = 0;
  Memory memory_;

  friend class Keeper;
  std::atomic<Keeper*> keeper_ = nullptr;  // always null, until chapter 16
};

}  // namespace gradus
