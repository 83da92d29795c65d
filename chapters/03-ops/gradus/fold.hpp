// Folding many elements into one, along some axes.
#pragma once

#include <array>
#include <gradus/array.hpp>
#include <gradus/parallel.hpp>

namespace gradus {

/// Adds up the elements that broadcasting from `shape` would have made copies of one another:
/// the reverse of `broadcast_to`. Integers and bools add up as `int64`, and long float sums stay
/// accurate. A `shape` that does not broadcast to that of `x` is a `ShapeError`.
Array sum_to(const Array& x, const Shape& shape);

/// Contiguous elements of shape [outer, count, inner], to be folded into [outer, inner].
struct Block {
  const std::byte* in;
  std::byte* out;
  int64_t outer;
  int64_t count;  // at least 1
  int64_t inner;
};

/// The innermost loop of a fold: does one block.
using FoldLoop = void(Block block);

/// A way of folding, compiled into one loop for each dtype.
struct FoldLoops {
  const char* name;
  std::array<Slot<FoldLoop>, dtype_count> loops;

  /// The loop for elements of `dtype`.
  FoldLoop* loop_for(DType dtype) const;
  /// Where it is kept.
  Slot<FoldLoop>& loop(DType dtype) { return loops.at(static_cast<size_t>(dtype)); }
};

/// Folds `x` along each axis where `shape`, which has the same rank, has extent 1. None of those
/// axes may be empty. The result has storage of its own.
Array fold(const FoldLoops& loops, const Array& x, const Shape& shape);

/// `fold`, by adding.
Array add_up(const Array& x, const Shape& shape);

namespace detail {

// Folding each half first keeps a float sum accurate: it adds numbers of like size, where one
// running total grows until it rounds away what is added to it.
template <class Combine, class T>
T fold_in_halves(const T* x, int64_t count, int64_t step) {
  if (count > 16) {
    const int64_t half = count / 2;
    return Combine()(fold_in_halves<Combine>(x, half, step),
                     fold_in_halves<Combine>(x + half * step, count - half, step));
  }
  T result = x[0];
  for (int64_t i = 1; i < count; ++i) result = Combine()(result, x[i * step]);
  return result;
}

template <class Combine, class T>
void fold_block(Block block) {
  const T* in = reinterpret_cast<const T*>(block.in);
  T* out = reinterpret_cast<T*>(block.out);
  parallel_for(block.outer * block.inner, grain_for(block.count), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const T* first = in + i / block.inner * block.count * block.inner + i % block.inner;
      out[i] = fold_in_halves<Combine>(first, block.count, block.inner);
    }
  });
}

}  // namespace detail

/// The loops that fold with a lambda of two `auto` parameters, which captures nothing.
template <class Combine>
constexpr FoldLoops fold_with(Combine /*combine*/, const char* name = "fold") {
  using detail::fold_block;
  return {name,
          {fold_block<Combine, bool>, fold_block<Combine, uint8_t>, fold_block<Combine, int32_t>,
           fold_block<Combine, int64_t>, fold_block<Combine, float>, fold_block<Combine, double>}};
}

namespace slots {

/// The inner loops of `add_up`.
extern FoldLoops sum;

/// Does the work of `fold`, once it is known that there is some to do.
extern Slot<Array(const FoldLoops& loops, const Array& x, const Shape& shape)> fold;

}  // namespace slots

}  // namespace gradus
