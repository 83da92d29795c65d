#include <algorithm>
#include <gradus/error.hpp>
#include <gradus/slice.hpp>

namespace gradus {

Range resolve(const Slice& slice, std::int64_t extent) {
  if (slice.step == 0) throw ValueError("slice: the step cannot be 0");
  // Any longer step also picks one element at most, and could overflow when it scales a stride.
  const std::int64_t step = std::clamp(slice.step, -extent - 1, extent + 1);

  // Forwards, the walk may go from 0 up to extent. Backwards, from extent - 1 down to -1.
  const std::int64_t low = step > 0 ? 0 : -1;
  const std::int64_t high = low + extent;
  const auto place = [&](std::optional<std::int64_t> end, std::int64_t if_open) {
    if (!end) return if_open;
    return std::clamp(*end < 0 ? *end + extent : *end, low, high);
  };
  const std::int64_t start = place(slice.start, step > 0 ? low : high);
  const std::int64_t stop = place(slice.stop, step > 0 ? high : low);

  const std::int64_t distance = step > 0 ? stop - start : start - stop;
  if (distance <= 0) return {0, step, 0};
  return {start, step, 1 + (distance - 1) / std::abs(step)};
}

}  // namespace gradus
