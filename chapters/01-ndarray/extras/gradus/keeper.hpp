// How a later chapter keeps a storage's bytes somewhere else, or makes them later.
#pragma once

#include <gradus/storage.hpp>

namespace gradus {

/// A storage may have one keeper, which it asks before each read and write.
class Keeper {
 public:
  virtual ~Keeper() = default;

  /// Where the numbers are.
  virtual Device device() const { return cpu; }
  /// Sees to it that `memory`, which is the storage's own and may be null, holds the numbers.
  virtual void before_read(Memory& memory) = 0;
  /// The same, when they are about to change there.
  virtual void before_write(Memory& memory) = 0;

  /// The keeper of `storage`, or null.
  static Keeper* of(const Storage& storage) { return storage.keeper_; }

  /// Gives a keeper to a storage that has none. It stays for life, since another thread that is
  /// reading the storage may be asking it.
  static void appoint(Storage& storage, std::unique_ptr<Keeper> keeper) {
    storage.keeper_.store(keeper.release(), std::memory_order_release);
  }

  /// Raises the version, for a write that a device makes to its own copy.
  static void count_write(Storage& storage) { ++storage.version_; }
};

}  // namespace gradus
