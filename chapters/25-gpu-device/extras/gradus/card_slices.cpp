// Picking slices, and spreading them back. The indices stay on the host, which has checked them.
#include <gradus/record.hpp>
#include <gradus/select.hpp>
#include <private/card_ops.hpp>

namespace gradus::gpu {
namespace {

enum class Way : bool { pick, spread };

// The array that is written is contiguous.
void move_slices(Way way, const Array& whole, const Array& picked, int64_t axis,
                 const Array& indices) {
  if (picked.numel() == 0) return;
  const int64_t outer = numel(Shape(whole.shape().begin(), whole.shape().begin() + axis));
  const Shape loops = {outer, indices.numel(), whole.numel() / outer / whole.size(axis),
                       whole.size(axis)};
  Views views = {stretched(picked.reshape({outer, loops[1], -1}), 3, loops),
                 stretched(whole.reshape({outer, loops[3], -1}).T(), 1, loops)};
  if (way == Way::spread) std::swap(views[0], views[1]);

  const std::vector<int64_t> list = indices.to_vector<int64_t>();
  for_each_piece(views, {any_extent, 16'384, any_extent, any_extent}, [&](const Piece& piece) {
    const Shape& shape = piece.views[0].shape();
    const auto links = link_equal_indices(std::span(list).subspan(piece.start[1], shape[1]));
    const Lease buffer = lease(4 * std::ssize(links));
    buffer->upload(std::as_bytes(std::span(links)));
    launch(piece.views, {.shader = shaders::move_slices,
                         .variant = static_cast<int>(way),
                         .groups = {groups_for(shape[0] * shape[1] * shape[2], 256)},
                         .extras = {static_cast<int32_t>(piece.start[3])},
                         .bindings = {*buffer}});
  });
}

}  // namespace

Array take_on_card(const Array& x, int64_t axis, const Array& indices) {
  if (!suits_shaders(x.dtype()) || x.size(axis) > INT32_MAX) return {};
  Array picked =
      empty(detail::selected_shape(x.shape(), axis, indices.shape()), x.dtype(), device());
  move_slices(Way::pick, x.to(device()), picked, axis, indices);
  return picked;
}

Tensor spread_on_card(const Tensor& picked, int64_t axis, const Array& indices,
                      const Shape& shape) {
  if (picked.dtype() != float32 || shape[axis] > INT32_MAX) return {};
  const Array whole = zeros(shape, float32, device());
  move_slices(Way::spread, whole, picked.data().to(device()), axis, indices);
  return record("index_add", whole,
                wrt(picked, [=](const Tensor& grad) { return detail::pick(grad, axis, indices); }));
}

}  // namespace gradus::gpu
