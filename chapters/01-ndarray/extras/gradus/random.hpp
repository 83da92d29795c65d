// Random numbers that are the same on every machine.
#pragma once

#include <gradus/array.hpp>

namespace gradus {

/// A stream of random numbers (SplitMix64). The standard library's distributions differ from
/// one compiler to the next, so a seed would not repeat an experiment.
class Generator {
 public:
  /// The same seed gives the same stream.
  explicit Generator(std::uint64_t seed) : state_(seed) {}

  /// 64 random bits.
  std::uint64_t next();
  /// A number from 0 up to, but not including, 1.
  double uniform();
  /// A number from the bell curve with mean 0 and standard deviation 1.
  double normal();
  /// An integer from `low` up to, but not including, `high`.
  int64_t integer(int64_t low, int64_t high);
  /// The seed of a generator that goes on from where this one will be after so many `next`s.
  std::uint64_t state_after(int64_t draws) const;

 private:
  std::uint64_t state_;
};

/// Restarts the stream behind `rand`, `randn` and `randint`. A program starts with seed 0.
void manual_seed(std::uint64_t seed);

/// Where that stream has got to. Giving it to `manual_seed` goes on from there.
std::uint64_t random_state();

/// A new generator, seeded from that stream. Each call of `rand` and its kin takes one.
Generator next_generator();

/// Numbers spread evenly from 0 up to, but not including, 1.
Array rand(const Shape& shape, DType dtype = default_dtype(), Device device = cpu);

/// Numbers from the bell curve with mean 0 and standard deviation 1.
Array randn(const Shape& shape, DType dtype = default_dtype(), Device device = cpu);

/// Integers from `low` up to, but not including, `high`.
Array randint(int64_t low, int64_t high, const Shape& shape, DType dtype = int64,
              Device device = cpu);

}  // namespace gradus
