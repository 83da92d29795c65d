#include <algorithm>
#include <gradus/error.hpp>
#include <gradus/parallel.hpp>

namespace gradus {
namespace {

void one_after_another(std::int64_t count, std::int64_t grain, ChunkFunction body) {
  for (std::int64_t begin = 0, end = 0; begin < count; begin = end) {
    end = begin + std::min(grain, count - begin);
    body(begin, end);
  }
}

}  // namespace

constinit Slot<void(std::int64_t, std::int64_t, ChunkFunction)> slots::parallel_for =
    one_after_another;

void parallel_for(std::int64_t count, std::int64_t grain, ChunkFunction body) {
  if (grain < 1) throw ValueError("parallel_for: the grain must be at least 1, not {}", grain);
  if (count > grain) {
    slots::parallel_for(count, grain, body);
  } else if (count > 0) {
    body(0, count);
  }
}

std::int64_t grain_for(std::int64_t cost) {
  constexpr std::int64_t steps_per_chunk = 32768;
  return steps_per_chunk / std::clamp<std::int64_t>(cost, 1, steps_per_chunk);
}

}  // namespace gradus
