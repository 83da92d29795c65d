// Copying and converting as an inner loop like any other.
#pragma once

#include <gradus/loop.hpp>

namespace gradus::detail {

/// The loop that reads elements of dtype `from`, and writes them as `to`.
InnerLoop* copy_loop(DType from, DType to);

}  // namespace gradus::detail
