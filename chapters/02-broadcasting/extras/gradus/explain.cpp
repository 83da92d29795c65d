// The errors of broadcasting, which draw both shapes.
#include <fmt/format.h>

#include <gradus/broadcast.hpp>

namespace gradus {
namespace {

std::string extent_text(const Shape& shape, int64_t axis) {
  return -axis <= std::ssize(shape) ? std::to_string(shape[shape.size() + axis]) : "";
}

// The extents of `shape` up to `last_axis`, each in a column wide enough for `other`'s too.
std::string columns(const Shape& shape, const Shape& other, int64_t last_axis = -1) {
  std::string text;
  for (int64_t axis = -std::max(std::ssize(shape), std::ssize(other)); axis <= last_axis; ++axis) {
    const std::string extent = extent_text(shape, axis);
    text += fmt::format("{:>{}}", extent, std::max(extent.size(), extent_text(other, axis).size()));
    if (axis < last_axis) text += extent.empty() ? "  " : ", ";
  }
  return text;
}

// If the shorter shape matches the longer one from the left, that is probably what was meant.
std::string advice(const Shape& a, const Shape& b) {
  const bool second_is_shorter = b.size() < a.size();
  const Shape& longer = second_is_shorter ? a : b;
  Shape padded = second_is_shorter ? b : a;
  while (padded.size() < longer.size()) padded.push_back(1);
  const auto fits = [](int64_t extent, int64_t other) { return extent == 1 || extent == other; };
  if (a.size() == b.size() || !std::equal(padded.begin(), padded.end(), longer.begin(), fits)) {
    return "Shapes line up from the right.";
  }
  return fmt::format(
      "Shapes line up from the right. For one value per row, make the {} {}:\n"
      "unsqueeze(-1), or keepdims in the reduction that produced it.",
      second_is_shorter ? "second" : "first", to_string(padded));
}

}  // namespace

std::string draw_shapes(const Shape& a, const Shape& b) {
  return fmt::format("    [{}]\n    [{}]\n", columns(a, b), columns(b, a));
}

ShapeError shape_clash(std::string_view op, const Shape& a, const Shape& b, int64_t axis) {
  const int64_t ndim = std::max(std::ssize(a), std::ssize(b));
  axis = wrap_axis(axis, ndim, "shape_clash") - ndim;  // counted from the right
  const std::string margin(4 + columns(a, b, axis).size(), ' ');
  return ShapeError("{}: cannot broadcast {} with {}\n{}{}^ {} and {} differ, and neither is 1\n{}",
                    op, a, b, draw_shapes(a, b), margin, extent_text(a, axis), extent_text(b, axis),
                    advice(a, b));
}

ShapeError rank_clash(std::string_view op, const Shape& a, const Shape& b) {
  return ShapeError(
      "{}: strict broadcasting adds no axes, and {} and {} differ in rank\n{}{}\n"
      "If the missing axes do belong on the left, add them with unsqueeze(0).",
      op, a, b, draw_shapes(a, b), advice(a, b));
}

}  // namespace gradus
