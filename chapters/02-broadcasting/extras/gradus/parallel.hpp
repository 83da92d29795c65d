// Work that could be shared among threads.
#pragma once

#include <cstdint>
#include <gradus/function_ref.hpp>
#include <gradus/slot.hpp>

namespace gradus {

/// Does the items from `begin` up to, but not including, `end`.
using ChunkFunction = FunctionRef<void(std::int64_t begin, std::int64_t end)>;

/// Cuts the items 0 to `count - 1` into chunks of `grain`, and calls `body` on each. Chunks may
/// run in any order or at once, but their bounds depend on `count` and `grain` alone.
void parallel_for(std::int64_t count, std::int64_t grain, ChunkFunction body);

/// A grain that makes a chunk worth handing to a thread, if one item takes about `cost` steps.
std::int64_t grain_for(std::int64_t cost);

namespace slots {

/// Runs the chunks of `parallel_for`, when there are several. The default takes them in order.
extern Slot<void(std::int64_t count, std::int64_t grain, ChunkFunction body)> parallel_for;

}  // namespace slots

}  // namespace gradus
