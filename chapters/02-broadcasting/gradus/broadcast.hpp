// How arrays of different shapes meet.
#pragma once

#include <gradus/ndarray.hpp>
#include <gradus/scope.hpp>

namespace gradus {

/// The shape that `a` and `b` both stretch to. Lined up from the right, each pair of extents must
/// be equal or include a 1; a missing axis counts as 1. Errors name `op`.
/// It obeys `strict_broadcasting`.
Shape broadcast_shapes(const Shape& a, const Shape& b, std::string_view op = "broadcast_shapes");

/// A view of `array` stretched to `shape`. Nothing is copied: a stretched axis has stride 0.
/// A shape that the array cannot stretch to is an error.
Array broadcast_to(const Array& array, const Shape& shape);

/// Whether `from` stretches to exactly `to`.
bool broadcasts_to(const Shape& from, const Shape& to);

/// Overwrites the elements of `target` with `source`, which is broadcast and converted to fit.
/// The two may overlap. A target that is itself a broadcast view is refused.
void assign_(const Array& target, const Array& source);

/// Overwrites every element of `target` with `value`.
void assign_(const Array& target, Scalar value);

/// The same for a temporary, as in `assign_(a[0], 5)`. That is an error if it is a copy.
void assign_(Array&& target, const auto& source) {
  assign_(target, source);
  require_view(target, "assign_");
}

/// While the result lives, this thread refuses to add missing axes, except to a rank of 0.
/// Extents of 1 still stretch. It turns a forgotten `keepdims` into an error.
Scope strict_broadcasting();

/// Suspends `strict_broadcasting` while the result lives.
Scope lenient_broadcasting();

/// The error for shapes that clash at `axis` of the longer one; -1 is the last.
ShapeError shape_clash(std::string_view op, const Shape& a, const Shape& b, int64_t axis);

/// The error for shapes that differ in rank, when broadcasting is strict.
ShapeError rank_clash(std::string_view op, const Shape& a, const Shape& b);

/// Throws if broadcasting is strict and the two shapes differ in rank.
void check_strictness(std::string_view op, const Shape& a, const Shape& b);

/// The two shapes, one above the other, lined up from the right.
std::string draw_shapes(const Shape& a, const Shape& b);

namespace detail {

// The two halves of `assign_`. The first makes its checks, and gives the source's numbers in the
// target's dtype and apart from its storage. The second writes those.
Array ready_to_assign(const Array& target, const Array& source);
void plain_assign(const Array& target, const Array& values);

}  // namespace detail

namespace slots {

/// The second half of `assign_`.
extern Slot<void(const Array& target, const Array& values)> assign;

}  // namespace slots

}  // namespace gradus
