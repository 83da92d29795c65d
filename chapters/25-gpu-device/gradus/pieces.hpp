// An op of any size, as dispatches that are small enough for any card.
#pragma once

#include <gradus/function_ref.hpp>
#include <gradus/gpu_device.hpp>
#include <gradus/shaders.hpp>

namespace gradus::gpu {

/// The operands of an op, all stretched to one shape that has an axis for each of its loops.
using Views = std::vector<Array>;

/// A box within that shape.
struct Piece {
  Views views;  ///< narrowed to it
  Ints start;   ///< where it begins, along each axis
};

/// How large a piece may be.
struct PieceLimits {
  Shape extents;  ///< along each axis
  int64_t span;   ///< of each view, which is at least 1
};

/// How many elements of its storage lie from a view's lowest to its highest, counting both.
/// The view is not empty, and its strides may have any sign.
int64_t span_of(const Array& view);

/// Halves `whole` again and again, and visits each piece that is within the limits, first halves
/// first. It cuts an axis that is too long, or else the one along which a view whose span is too
/// large reaches furthest.
void cut_to_fit(const Piece& whole, const PieceLimits& limits,
                FunctionRef<void(const Piece&)> visit);

/// The same from the start, with the span that the card allows. An empty shape has no pieces.
void for_each_piece(const Views& views, const Shape& extents,
                    FunctionRef<void(const Piece&)> visit);

/// Any span, or for tests a smaller one.
inline int64_t longest_span = INT64_MAX;
/// For an axis with no limit of its own.
inline constexpr int64_t any_extent = INT64_MAX;

/// The stretch of a view's buffer that holds all of it.
struct Window {
  Binding binding;  ///< with the newest numbers
  int first;        ///< where the view's first element is in that
};

/// That of a view on the card, whose span is within the limit.
Window window_on(const Array& view);

/// Takes note that a shader has been queued to write to a view.
void mark_written(const Array& view);

/// How to run a shader that includes piece.glsl.
struct Launch {
  Shader shader;                    ///< which
  int variant = 0;                  ///< and its constant number 0
  Groups groups;                    ///< how many
  std::vector<int32_t> extras{};    ///< its constants after the views'
  int written = 1;                  ///< it writes to so many of the views, from the first
  std::vector<Binding> bindings{};  ///< its arrays after the views
};

/// Queues it. A view that is on the host is one float, and travels among the constants.
void launch(const Views& views, Launch how);

/// For a stretch of `indices`, three numbers each, with which threads can add without colliding:
/// the index; where in the stretch the same index next comes, or -1; and 1 if this is its first
/// place, or 0.
std::vector<int32_t> link_equal_indices(std::span<const int64_t> indices);

}  // namespace gradus::gpu
