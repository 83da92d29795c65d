#include "checks.hpp"

#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace stage {
namespace {

std::string described(const Grid& grid) {
  std::ostringstream line;
  line << "shape " << text(grid.shape) << ", values";
  for (size_t i = 0; i < grid.values.size() && i < 12; ++i) line << ' ' << grid.values[i];
  return line.str() + (grid.values.size() > 12 ? " ..." : grid.values.empty() ? " none" : "");
}

}  // namespace

double Grid::at(const Ints& index) const {
  int64_t place = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) place = place * shape[axis] + index[axis];
  return values.at(place);
}

std::vector<Ints> every_index(const Ints& shape) {
  std::vector<Ints> indices = {Ints()};
  for (const int64_t extent : shape) {
    std::vector<Ints> longer;
    for (const Ints& start : indices) {
      for (int64_t i = 0; i < extent; ++i) longer.emplace_back(start).push_back(i);
    }
    indices = longer;
  }
  return indices;
}

Grid tabulate(const Ints& shape, const std::function<double(const Ints&)>& element) {
  Grid grid{shape, {}};
  for (const Ints& index : every_index(shape)) grid.values.push_back(element(index));
  return grid;
}

Grid counting(const Ints& shape) {
  double next = 0;
  return tabulate(shape, [&](const Ints& /*index*/) { return next++; });
}

Grid ripples(const Ints& shape, double phase) {
  Grid grid = counting(shape);
  for (double& value : grid.values) value = std::sin(1.7 * value + phase) / 2;
  return grid;
}

double stretched_at(const Grid& grid, const Ints& index) {
  Ints own(index.end() - std::ssize(grid.shape), index.end());
  for (size_t axis = 0; axis < own.size(); ++axis) own[axis] %= grid.shape[axis];
  return grid.at(own);
}

std::string text(const Ints& list) {
  std::string items;
  for (const int64_t item : list) items += (items.empty() ? "" : ", ") + std::to_string(item);
  return "[" + items + "]";
}

Random::Random() {
  const char* seed = std::getenv("GRADUS_SEED");
  engine.seed(seed == nullptr ? 0 : std::strtoull(seed, nullptr, 10));
}

int64_t Random::integer(int64_t least, int64_t most) {
  return least + static_cast<int64_t>(engine() % (most - least + 1));
}

Ints Random::shape(int64_t least_rank, int64_t least_extent) {
  Ints extents(integer(least_rank, 4));
  for (int64_t& extent : extents) extent = integer(least_extent, 3);
  return extents;
}

Ints Random::stretching_to(const Ints& shape) {
  Ints smaller(shape.begin() + integer(0, 1) * integer(0, std::ssize(shape)), shape.end());
  for (int64_t& extent : smaller) extent = integer(0, 2) == 0 ? 1 : extent;
  return smaller;
}

Grid Random::grid(const Ints& shape) {
  return tabulate(shape, [&](const Ints& /*index*/) { return integer(500, 2000) / 1000.0; });
}

void for_random_cases(const std::function<void(Random&)>& check, int count) {
  if (const char* most = std::getenv("GRADUS_CASES")) count = std::min(count, std::atoi(most));
  Random random;
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) check(random);
}

Verdict compare(const Grid& actual, const Grid& expected, double tolerance) {
  const auto is_near = [=](double a, double b) {
    return a == b || std::abs(a - b) <= tolerance * (1 + std::min(std::abs(a), std::abs(b)));
  };
  const auto [a, b] = std::mismatch(actual.values.begin(), actual.values.end(),
                                    expected.values.begin(), expected.values.end(), is_near);
  const bool same_values = a == actual.values.end() && b == expected.values.end();
  if (actual.shape == expected.shape && same_values) return testing::AssertionSuccess();
  Verdict failure = testing::AssertionFailure();
  failure << "expected " << described(expected) << "\n  actual " << described(actual);
  if (a - actual.values.begin() >= 12 && a != actual.values.end() && b != expected.values.end()) {
    failure << "\nValue number " << a - actual.values.begin() << " is " << *a << ", not " << *b;
  }
  return failure;
}

Verdict refuses(const char* code, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception&) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << code << " should throw a std::exception, but did not.";
}

void if_stopped(const char* cause) {
  if (const char* token = std::getenv("GRADUS_REPORT"))
    std::printf("%sif-stopped %s\n", token, cause);
}

}  // namespace stage
