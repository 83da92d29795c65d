// Joining tensors, and taking them apart again. A negative axis counts from the end.
//
// Errors name their op. An axis out of range is an `IndexError`, shapes or sizes that do not fit
// together a `ShapeError`, and no pieces to join a `ValueError`.
#pragma once

#include <gradus/reductions.hpp>

namespace gradus {

/// The pieces end to end along `axis`, in fresh storage. All their other extents must agree, and
/// their dtypes are promoted. There must be at least one piece.
Tensor cat(const Tensors& pieces, int64_t axis = 0);

/// Pieces of one shape, side by side along a new axis, which is number `axis` of the result.
Tensor stack(const Tensors& pieces, int64_t axis = 0);

/// Views of consecutive pieces of `x` along `axis`, with these extents. It undoes `cat`.
Tensors split(const Tensor& x, const Ints& sizes, int64_t axis = 0);
/// The same for extents in braces.
inline Tensors split(const Tensor& x, std::initializer_list<int64_t> sizes, int64_t axis = 0) {
  return split(x, Ints(sizes), axis);  // or C++ would read {3} as the plain number 3
}

/// The same in pieces of extent `size`; the last one has what is left, and an empty axis gives one
/// empty piece. A `size` below 1 is a `ValueError`.
Tensors split(const Tensor& x, int64_t size, int64_t axis = 0);

/// A view for each position along `axis`, without that axis. It undoes `stack`.
Tensors unbind(const Tensor& x, int64_t axis = 0);

namespace detail {

/// The extents of the pieces when `split` cuts an axis of `extent` into pieces of `size`.
Ints piece_sizes(int64_t extent, int64_t size);

/// What holds all the pieces of a `cat`.
struct Room {
  Shape shape;
  DType dtype;
  Device device = cpu;
};

/// `whole`, which is the pieces end to end along `axis`, as a tensor that remembers so.
Tensor record_cat(const Array& whole, const Tensors& pieces, int64_t axis);

}  // namespace detail

namespace slots {

/// Does the work of `cat`, once the pieces are known to fit and `axis` is not negative.
extern Slot<Tensor(const Tensors& pieces, int64_t axis, const detail::Room& room)> cat;

}  // namespace slots

}  // namespace gradus
