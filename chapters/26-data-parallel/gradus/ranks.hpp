// Several copies of one program, which share nothing but messages.
#pragma once

#include <cstdint>
#include <gradus/function_ref.hpp>
#include <span>
#include <vector>

namespace gradus {

/// One copy's way to the others. Each copy is a *rank*.
class Ranks {
 public:
  virtual ~Ranks() = default;

  /// Which this one is, from 0.
  virtual int rank() const = 0;
  /// How many there are.
  virtual int count() const = 0;

  /// Sends to another rank. It may wait until that has called `receive`.
  virtual void send(std::span<const float> numbers, int to) = 0;
  /// Waits for the next message from another rank, which must be as long as `numbers`.
  virtual void receive(std::span<float> numbers, int from) = 0;

  /// Replaces each number by its sum over all ranks. All must call it, with as many numbers.
  virtual void all_reduce(std::span<float> numbers);
  /// Replaces the numbers by those of the rank `root`. All must call it.
  virtual void broadcast(std::span<float> numbers, int root);
};

/// A stretch of a row of things.
struct Stretch {
  std::int64_t start;  ///< the first
  std::int64_t size;   ///< and how many
};

/// Stretch `number` of `count`, which cover `total` things in order, as evenly as may be.
inline Stretch stretch_of(std::int64_t total, int number, int count) {
  const std::int64_t start = total * number / count;
  return {start, total * (number + 1) / count - start};
}

/// Every rank sends `out` to the next, and receives `in` from the one before. The next after the
/// last is 0. There are at least two, and the spans do not overlap. It takes two or three turns,
/// however many ranks there are.
void pass_round(Ranks& ranks, std::span<const float> out, std::span<float> in);

/// `all_reduce`, in which each rank talks only to its neighbours, and sends under twice as many
/// numbers as it has. Afterwards all have exactly the same bits.
void ring_all_reduce(Ranks& ranks, std::span<float> numbers);

/// Runs `program` as `count` ranks that are threads, and returns how many floats each sent. Here a
/// `send` always waits for its `receive`. If they all come to wait, the error says for whom.
std::vector<std::int64_t> run_as_threads(int count, FunctionRef<void(Ranks&)> program);

}  // namespace gradus
