#include <gradus/join.hpp>

namespace gradus {
namespace {

using detail::Room;

// Room for all the pieces, which must agree on every axis but `axis`.
Room room_for(const Tensors& pieces, int64_t axis) {
  Shape shape = pieces[0].shape();
  DType dtype = pieces[0].dtype();
  Device device = pieces[0].device();
  for (size_t i = 1; i < pieces.size(); ++i) {
    Shape others = pieces[i].shape();
    if (others.size() == shape.size()) others[axis] = shape[axis];
    if (others != shape) {
      throw ShapeError("cat: pieces 0 and {} have shapes {} and {}, but may differ only on axis {}",
                       i, pieces[0].shape(), pieces[i].shape(), axis);
    }
    shape[axis] += pieces[i].size(axis);
    numel(shape);  // refuses a shape that is too large, before the sum above can overflow
    dtype = promote_types(dtype, pieces[i].dtype());
    if (device == cpu) device = pieces[i].device();
  }
  return {shape, dtype, device};
}

Tensor join_pieces(const Tensors& pieces, int64_t axis, const Room& room) {
  const Array whole = empty(room.shape, room.dtype, room.device);

  // EXERCISE: Copy each piece into its stretch of `whole`. Then return
  // | detail::record_cat(whole, pieces, axis), which gives it its history.
  int64_t start = 0;
  for (const Tensor& piece : pieces) {
    assign_(whole.narrow(axis, start, piece.size(axis)), piece.data());
    start += piece.size(axis);
  }
  return detail::record_cat(whole, pieces, axis);
  // END EXERCISE
}

}  // namespace

constinit Slot<Tensor(const Tensors&, int64_t, const Room&)> slots::cat = join_pieces;

Tensor cat(const Tensors& pieces, int64_t axis) {
  if (pieces.empty()) throw ValueError("cat: needs at least one piece");
  axis = wrap_axis(axis, pieces[0].ndim(), "cat");
  return slots::cat(pieces, axis, room_for(pieces, axis));
}

}  // namespace gradus
