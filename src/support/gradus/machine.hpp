// How much of the machine this process may use. In a container, that is less than it can see.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gradus {

/// How many processors it can keep busy: those that it may run on, or its container's quota of
/// their time, rounded up, if that is less.
int available_cores();

/// The bytes of memory that are installed, or its container's limit if that is less.
std::int64_t available_memory();

namespace detail {

// Each is infinite where there is no limit.
struct ContainerLimits {
  double cores;
  double bytes;
};

// What Linux's control groups, of version 1 or 2, allow. `root` holds proc/ and sys/.
ContainerLimits container_limits(const std::filesystem::path& root = "/");

}  // namespace detail

}  // namespace gradus
