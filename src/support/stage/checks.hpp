// What the stages' tests share. It knows nothing of the library under test.
#ifndef STAGE_CHECKS_HPP  // and not #pragma once, since the tutor precompiles a copy
#define STAGE_CHECKS_HPP

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

// EXPECT_HOLDS(x, shape, values) or EXPECT_HOLDS(x, grid): an Array or a Tensor has that shape and,
// but for rounding, those values row after row.
#define EXPECT_HOLDS(x, ...) EXPECT_SO(stage::compare(stage::grid_of(x), stage::Grid{__VA_ARGS__}))
#define ASSERT_HOLDS(x, ...) ASSERT_SO(stage::compare(stage::grid_of(x), stage::Grid{__VA_ARGS__}))

// EXPECT_REFUSED(expression): it throws a std::exception.
#define EXPECT_REFUSED(...) EXPECT_SO(stage::refuses(#__VA_ARGS__, [&] { (void)(__VA_ARGS__); }))

// As EXPECT_TRUE, but with nothing around the verdict's own words.
#define EXPECT_SO(...) EXPECT_PRED_FORMAT1(stage::as_it_is, (__VA_ARGS__))
#define ASSERT_SO(...) ASSERT_PRED_FORMAT1(stage::as_it_is, (__VA_ARGS__))

namespace stage {

using std::int64_t;
using Ints = std::vector<int64_t>;
using Doubles = std::vector<double>;
using Verdict = testing::AssertionResult;

// An array at its plainest.
struct Grid {
  Ints shape;
  Doubles values;

  double at(const Ints& index) const;
};

template <class T>
Grid grid_of(T x) {
  if constexpr (requires { x.to_vector(); }) {
    return {x.shape(), x.to_vector()};
  } else {
    return stage::grid_of(x.data());
  }
}

// Row after row.
std::vector<Ints> every_index(const Ints& shape);
Grid tabulate(const Ints& shape, const std::function<double(const Ints&)>& element);
// 0, 1, 2, ...
Grid counting(const Ints& shape);
// sin(1.7 i + phase) / 2, for which in_pytorch.py has worked out some answers.
Grid ripples(const Ints& shape, double phase);
// The element of `grid` that broadcasting puts at `index`.
double stretched_at(const Grid& grid, const Ints& index);
std::string text(const Ints& list);

// The same draws on every run, unless the environment variable GRADUS_SEED asks for others.
class Random {
 public:
  Random();
  // Both ends are included.
  int64_t integer(int64_t least, int64_t most);
  Ints shape(int64_t least_rank, int64_t least_extent);
  // Some of the last axes of `shape`, with 1 in place of some extents.
  Ints stretching_to(const Ints& shape);
  // From 0.5 to 2, where every op is smooth.
  Grid grid(const Ints& shape);

  std::mt19937 engine;
};

// Calls `check(random)` `count` times, or as few as GRADUS_CASES says, and stops at the first
// failure. A step's points ride on the tests that call it.
void for_random_cases(const std::function<void(Random&)>& check, int count = 30);

Verdict compare(const Grid& actual, const Grid& expected, double tolerance = 1e-6);
Verdict refuses(const char* code, const std::function<void()>& action);
// Whether the memory in use stays level while `round` is done again and again.
Verdict frees_its_memory(const std::function<void()>& round, int rounds = 200);
// What to say if, from here on, the test crashes, throws or never ends.
void if_stopped(const char* cause);

inline Verdict as_it_is(const char* /*code*/, const Verdict& verdict) { return verdict; }

}  // namespace stage

#endif
