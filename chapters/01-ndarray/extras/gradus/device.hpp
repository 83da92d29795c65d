// Where an array's numbers are kept.
#pragma once

#include <cstdint>
#include <gradus/printable.hpp>
#include <memory>

namespace gradus {

class Keeper;

/// The memory that an array lives in: `cpu`, unless the program has added another.
class Device {
 public:
  /// What a chapter that adds a device provides.
  struct Driver {
    const char* name;
    std::unique_ptr<Keeper> (*new_keeper)(std::int64_t size);  ///< of so many fresh bytes there
  };

  Device() = default;

  /// The device of this name. It is an error if there is none.
  Device(const char* name);

  /// Makes a device known by its name. The driver must last as long as the program.
  static Device add(const Driver& driver);

  /// Null for `cpu`.
  const Driver* driver() const { return driver_; }

  bool operator==(const Device&) const = default;

 private:
  const Driver* driver_ = nullptr;
};

/// The main memory of the computer.
inline constexpr Device cpu;

/// The name of a device.
inline std::string to_string(Device device) {
  return device == cpu ? "cpu" : device.driver()->name;
}
template <>
inline constexpr bool is_printable<Device> = true;

}  // namespace gradus
