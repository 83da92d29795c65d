// Inputs for tests of views. They are made without calling any view function, so that a mistake
// in one of those cannot spoil the question as well as the answer.
#pragma once

#include <tests/expect.hpp>

namespace gradus::test {

// 0, 1, 2, ... in this shape. Each element's value is its position in the storage.
inline Array counting(const Shape& shape) {
  return generate(shape, int64, cpu, [](int64_t i) { return i; });
}

// In order, and without next_index, which is an exercise and may not be written yet.
inline std::vector<Ints> every_index(const Shape& shape) {
  std::vector<Ints> indices = {Ints()};
  for (const int64_t extent : shape) {
    std::vector<Ints> longer;
    for (const Ints& index : indices) {
      for (int64_t i = 0; i < extent; ++i) longer.emplace_back(index).push_back(i);
    }
    indices = std::move(longer);
  }
  return indices;
}

inline std::string layout(const Array& array) {
  return "shape " + to_string(array.shape()) + ", strides " + to_string(array.strides()) +
         ", offset " + std::to_string(array.offset());
}

// From `least_ndim` to 4 axes, each of extent 1 to 4.
inline Shape random_shape(Generator& random, int64_t least_ndim = 0) {
  Shape shape(random.integer(least_ndim, 5), 0);
  for (int64_t& extent : shape) extent = random.integer(1, 5);
  return shape;
}

// The numbers 0 to `count - 1`, shuffled.
inline Ints random_order(Generator& random, int64_t count) {
  Ints order;
  for (int64_t i = 0; i < count; ++i) order.insert(order.begin() + random.integer(0, i + 1), i);
  return order;
}

// A view of `counting` numbers that may start late, skip, run backwards or have its axes mixed.
inline Array random_view(Generator& random, const Shape& shape) {
  Ints order = random_order(random, std::ssize(shape));
  if (random.integer(0, 2) == 0) std::sort(order.begin(), order.end(), std::greater());
  Strides strides(shape.size(), 0);
  int64_t offset = random.integer(0, 4);
  int64_t span = 1;
  for (const int64_t axis : order) {
    const int64_t step = Ints{1, 1, 1, 2, -1}[random.integer(0, 5)];
    strides[axis] = step * span;
    if (step < 0) offset += (shape[axis] - 1) * span;
    span *= std::abs(step) * shape[axis];
  }
  return {counting({offset + span}).storage(), int64, shape, strides, offset};
}

// Calls `check(random)` many times, and stops at the first failure. An exercise's points ride on
// the tests that call a function whose name starts with for_random_.
template <class Check>
void for_random_cases(const Check& check, int count = 300) {
  SCOPED_TRACE("GRADUS_SEED=" + std::to_string(seed()));
  Generator random(seed());
  for (int i = 0; i < case_count(count) && !testing::Test::HasFailure(); ++i) check(random);
}

// The same with `check(view, random)`, for views of at least `least_ndim` axes.
template <class Check>
void for_random_views(int64_t least_ndim, const Check& check) {
  for_random_cases([&](Generator& random) {
    const Array view = random_view(random, random_shape(random, least_ndim));
    SCOPED_TRACE("the input has " + layout(view));
    check(view, random);
  });
}

}  // namespace gradus::test
