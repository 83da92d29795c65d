// Random tensors, with random axes to reduce.
#pragma once

#include <gradus/reductions.hpp>
#include <tests/gradients.hpp>

namespace gradus::test {

inline int64_t random_below(int64_t limit) { return leaf_generator().integer(0, limit); }

// 0 to `count - 1`, in a random order.
inline Ints shuffled(int64_t count) {
  Ints order;
  for (int64_t i = 0; i < count; ++i) order.insert(order.begin() + random_below(i + 1), i);
  return order;
}

// A float64 constant with no two elements alike, so that a nudge cannot change their order. It is
// a view that starts inside its storage and runs through it backwards, with its axes permuted.
inline Tensor random_view(const Shape& shape) {
  const Ints order = shuffled(std::ssize(shape));
  Shape stored = shape;
  for (size_t i = 0; i < shape.size(); ++i) stored[order[i]] = shape[i];
  const Ints ranks = shuffled(numel(shape) + 1);
  const Array row = generate({std::ssize(ranks)}, float64, cpu, [&](int64_t i) {
    return 4 * static_cast<double>(ranks[i]) / static_cast<double>(ranks.size()) - 2.125;
  });
  return row[slice(none, 0, -1)].reshape(stored).permute(order);
}

// From `least_ndim` to 4 axes, each of extent 1 to 3.
inline Shape random_extents(int64_t least_ndim = 0) {
  Shape shape(least_ndim + random_below(5 - least_ndim), 1);
  for (int64_t& extent : shape) extent += random_below(3);
  return shape;
}

// Calls `check` on random tensors until one fails. The axes come in any order, some negative.
inline void for_random_reductions(const std::function<void(const Tensor&, const Ints&)>& check,
                                  int count = 40) {
  SCOPED_TRACE("GRADUS_SEED=" + std::to_string(seed()));
  for (int trial = 0; trial < case_count(count) && !testing::Test::HasFailure(); ++trial) {
    const Tensor x = random_view(random_extents());
    Ints axes;
    for (const int64_t axis : shuffled(x.ndim())) {
      if (random_below(2) == 0) axes.push_back(axis - random_below(2) * x.ndim());
    }
    SCOPED_TRACE("axes " + to_string(axes) + " of " + with_shape(x.data(), "x "));
    check(x, axes);
  }
}

}  // namespace gradus::test
