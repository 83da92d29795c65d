// What `restore` tells `Batches`.
#pragma once

#include <cstdint>
#include <optional>

namespace gradus::python {

// Where the last `restore` left the random stream. The GIL guards it.
inline std::optional<std::uint64_t> restored_random_state;

}  // namespace gradus::python
