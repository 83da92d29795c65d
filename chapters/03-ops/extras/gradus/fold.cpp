#include <gradus/broadcast.hpp>
#include <gradus/fold.hpp>

namespace gradus {
namespace {

// Folds the neighbouring axes from `begin` up to `end`, and leaves each with extent 1.
Array fold_axes(const FoldLoops& loops, const Array& x, int64_t begin, int64_t end) {
  Shape shape = x.shape();
  Block block{x.read<std::byte>(), nullptr, 1, 1, 1};
  for (int64_t axis = 0; axis < x.ndim(); ++axis) {
    if (axis < begin) {
      block.outer *= shape[axis];
    } else if (axis < end) {
      block.count *= std::exchange(shape[axis], 1);
    } else {
      block.inner *= shape[axis];
    }
  }
  Array result = empty(shape, x.dtype());
  block.out = result.write<std::byte>();
  loops.loop_for(x.dtype())(block);
  return result;
}

Array fold_now(const FoldLoops& loops, const Array& x, const Shape& shape) {
  Array result = x.contiguous();
  for (int64_t begin = 0; begin < x.ndim(); ++begin) {
    if (result.size(begin) == shape[begin]) continue;
    int64_t end = begin + 1;
    while (end < x.ndim() && shape[end] == 1) ++end;
    result = fold_axes(loops, result, begin, end);
  }
  return result;
}

}  // namespace

constinit Slot<Array(const FoldLoops&, const Array&, const Shape&)> slots::fold = fold_now;

Array fold(const FoldLoops& loops, const Array& x, const Shape& shape) {
  if (std::ssize(shape) != x.ndim() || !broadcasts_to(shape, x.shape())) {
    throw ShapeError("fold: cannot fold {} to {}; each extent must stay or become 1", x.shape(),
                     shape);
  }
  if (is_half(x.dtype())) return fold(loops, x.to(float32), shape);
  if (x.numel() == 0 && numel(shape) == 0) return empty(shape, x.dtype());
  if (x.numel() == 0) throw ShapeError("fold: cannot fold an empty axis of {}", x.shape());
  if (x.shape() == shape) return x.copy();
  return slots::fold(loops, x, shape);
}

}  // namespace gradus
