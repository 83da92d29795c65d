// One loop over several arrays, each with strides of its own.
#pragma once

#include <array>
#include <gradus/array.hpp>
#include <span>

namespace gradus {

/// The most arrays in one loop: an output and three inputs.
inline constexpr int max_operands = 4;

/// A straight stretch of the loop. Element `i` of operand `k` is `i * step[k]` elements past
/// `start[k]`. Operand 0 is the output; the others must only be read.
struct Run {
  int64_t count;
  std::array<std::byte*, max_operands> start;
  std::array<int64_t, max_operands> step;

  /// The first element of operand `k`, as a `T`.
  template <class T>
  T* data(int k) const {
    return reinterpret_cast<T*>(start[k]);
  }
};

/// The innermost loop: does one run.
using InnerLoop = void(Run run);

/// The shape that a loop walks through, and each operand's strides along it.
struct LoopPlan {
  Shape shape;
  SmallVector<Strides, max_operands> strides;
};

/// The same walk with as few axes as possible, so that its runs are long. Axes of extent 1 go,
/// and two neighbours become one if every operand steps evenly from one into the other.
LoopPlan merge_axes(const LoopPlan& plan);

/// The index of element number `position`, counting row after row.
Ints index_at(int64_t position, const Shape& shape);

/// Calls `loop` on runs that between them cover every element of `out` once, together with the
/// matching elements of `inputs`, which are broadcast to its shape.
void for_each_run(const Array& out, std::span<const Array> inputs, InnerLoop* loop);

}  // namespace gradus
