#include <gradus/pieces.hpp>

namespace gradus::gpu {
namespace {

// How far a view goes in memory along one axis.
int64_t reach_along(const Array& view, int64_t axis) {
  return (view.size(axis) - 1) * std::abs(view.strides()[axis]);
}

// The axis to cut, or -1 if the piece is small enough.
int64_t axis_to_cut(const Views& views, const PieceLimits& limits) {
  for (const Array& view : views) {
    int64_t furthest = 0;
    for (int64_t axis = 0; axis < view.ndim(); ++axis) {
      if (view.size(axis) > limits.extents[axis]) return axis;
      if (reach_along(view, axis) > reach_along(view, furthest)) furthest = axis;
    }
    if (span_of(view) > limits.span) return furthest;
  }
  return -1;
}

}  // namespace

int64_t span_of(const Array& view) {
  // EXERCISE: reach_along is above.
  int64_t span = 1;
  for (int64_t axis = 0; axis < view.ndim(); ++axis) span += reach_along(view, axis);
  return span;
  // END EXERCISE
}

void cut_to_fit(const Piece& whole, const PieceLimits& limits,
                FunctionRef<void(const Piece&)> visit) {
  const int64_t axis = axis_to_cut(whole.views, limits);
  // EXERCISE: Visit it, or narrow every view to each half of that axis in turn, and go on with
  // | those. If the extent is odd, the second half is the longer.
  if (axis < 0) return visit(whole);
  const auto go_on_with = [&](int64_t begin, int64_t end) {
    Piece half = whole;
    half.start[axis] += begin;
    for (Array& view : half.views) view = view.narrow(axis, begin, end - begin);
    cut_to_fit(half, limits, visit);
  };
  const int64_t extent = whole.views[0].size(axis);
  go_on_with(0, extent / 2);
  go_on_with(extent / 2, extent);
  // END EXERCISE
}

}  // namespace gradus::gpu
