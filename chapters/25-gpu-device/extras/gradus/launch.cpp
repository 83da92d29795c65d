// From views to the arrays and constants of a dispatch.
#include <bit>
#include <gradus/pieces.hpp>

namespace gradus::gpu {
namespace {

CardKeeper& card_keeper_of(const Array& view) {
  return dynamic_cast<CardKeeper&>(*Keeper::of(*view.storage()));
}

}  // namespace

void for_each_piece(const Views& views, const Shape& extents,
                    FunctionRef<void(const Piece&)> visit) {
  if (views[0].numel() == 0) return;
  // A binding may have to start early, and a map has a thread for each element that it writes.
  const int64_t bindable = (card().largest_binding - card().alignment) / 4;
  cut_to_fit({views, Ints(extents.size(), 0)},
             {extents, std::min({bindable, 256 * most_groups, longest_span})}, visit);
}

Window window_on(const Array& view) {
  int64_t lowest = view.offset();
  for (int64_t axis = 0; axis < view.ndim(); ++axis) {
    lowest += (view.size(axis) - 1) * std::min<int64_t>(view.strides()[axis], 0);
  }
  const int64_t start = 4 * lowest / card().alignment * card().alignment;
  const int64_t end = 4 * (lowest + span_of(view));
  return {{card_keeper_of(view).before_shader(view.dtype()), start, end - start},
          static_cast<int>(view.offset() - start / 4)};
}

void mark_written(const Array& view) {
  card_keeper_of(view).after_shader_wrote();
  Keeper::count_write(*view.storage());
}

void launch(const Views& views, Launch how) {
  std::vector<int32_t> constants(views[0].shape().begin(), views[0].shape().end());
  std::vector<Binding> bindings;
  for (const Array& view : views) {
    const Window window = view.device() == cpu
                              ? Window{bindings[0], std::bit_cast<int>(*view.read<float>())}
                              : window_on(view);
    bindings.push_back(window.binding);
    constants.push_back(window.first);
    for (const int64_t stride : view.strides()) constants.push_back(static_cast<int32_t>(stride));
  }
  bindings.insert(bindings.end(), how.bindings.begin(), how.bindings.end());
  constants.insert(constants.end(), how.extras.begin(), how.extras.end());
  dispatch(how.shader, how.groups, bindings, constants, how.variant);
  for (int i = 0; i < how.written; ++i) mark_written(views[i]);
}

}  // namespace gradus::gpu
