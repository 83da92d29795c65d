#include <gradus/broadcast.hpp>
#include <gradus/ops.hpp>
#include <gradus/record.hpp>
#include <gradus/windows.hpp>

namespace gradus {
namespace {

// Large enough for any picture, and small enough that the product of two cannot overflow.
bool is_from(int64_t least, Pair pair) {
  return std::min(pair.down, pair.across) >= least && std::max(pair.down, pair.across) <= 1 << 30;
}

// The reverse of taking windows: each element gets the sum of all its appearances.
Tensor add_windows(const Tensor& parts, const Shape& shape, const Slide& slide) {
  const Pair size = {parts.size(4), parts.size(5)};
  const Array whole = zeros(shape, parts.dtype(), parts.device());
  const Array view = detail::window_view(whole, size, slide.stride, slide.dilation);
  // One position within the windows at a time, since those never overlap.
  for (int64_t i = 0; i < size.down; ++i) {
    for (int64_t j = 0; j < size.across; ++j) {
      const std::vector<Index> tap = {slice(), slice(), slice(), slice(), i, j};
      assign_(view.index(tap), view.index(tap) + parts.data().index(tap));
    }
  }
  return record("add_windows", whole,
                wrt(parts, [=](const Tensor& grad) { return windows(grad, size, slide); }));
}

}  // namespace

void detail::check_axis(int64_t extent, int64_t size, int64_t stride, int64_t padding,
                        int64_t dilation) {
  if (extent < 0 || extent > int64_t{1} << 62 || !is_from(1, {size, stride}) ||
      !is_from(1, dilation) || !is_from(0, padding) ||
      dilation * (size - 1) >= extent + 2 * padding) {
    throw ValueError(
        "window_count: a window of {} with stride {} and dilation {} has no place in {} with "
        "padding {}",
        size, stride, dilation, extent, padding);
  }
}

Pair detail::checked_places(std::string_view op, const Shape& shape, Pair size,
                            const Slide& slide) {
  if (shape.size() != 4) {
    throw ShapeError("{}: needs pictures [N, C, H, W], not {}; unsqueeze adds a missing axis", op,
                     shape);
  }
  if (!is_from(1, size) || !is_from(1, slide.stride) || !is_from(1, slide.dilation) ||
      !is_from(0, slide.padding)) {
    throw ValueError(
        "{}: the window {}, the stride {} and the dilation {} must be from 1 to 2^30, and the "
        "padding {} from 0",
        op, size, slide.stride, slide.dilation, slide.padding);
  }
  if (slide.dilation.down * (size.down - 1) >= shape[2] + 2 * slide.padding.down ||
      slide.dilation.across * (size.across - 1) >= shape[3] + 2 * slide.padding.across) {
    throw ShapeError("{}: a window of {} with dilation {} does not fit in {} with padding {}", op,
                     size, slide.dilation, shape, slide.padding);
  }
  return {
      window_count(shape[2], size.down, slide.stride.down, slide.padding.down, slide.dilation.down),
      window_count(shape[3], size.across, slide.stride.across, slide.padding.across,
                   slide.dilation.across)};
}

Tensor pad2d(const Tensor& x, Pair margin, Scalar value) {
  if (x.ndim() < 2) throw ShapeError("pad2d: needs [..., H, W], not {}", x.shape());
  if (!is_from(0, margin)) throw ValueError("pad2d: the margin is from 0 to 2^30, not {}", margin);
  const auto middle = [margin, height = x.size(-2), width = x.size(-1)](const auto& padded) {
    return padded.narrow(-2, margin.down, height).narrow(-1, margin.across, width);
  };
  Shape shape = x.shape();
  shape[shape.size() - 2] += 2 * margin.down;
  shape.back() += 2 * margin.across;
  const Array padded = full(shape, value, x.dtype());
  assign_(middle(padded), x.data());
  return record("pad2d", padded, wrt(x, [middle](const Tensor& grad) { return middle(grad); }));
}

Tensor windows(const Tensor& x, Pair size, const Slide& slide) {
  detail::checked_places("windows", x.shape(), size, slide);
  if (slide.padding != Pair(0)) {
    return windows(pad2d(x, slide.padding), size, {slide.stride, 0, slide.dilation});
  }
  return record("windows", detail::window_view(x.data(), size, slide.stride, slide.dilation),
                wrt(x, [slide, shape = x.shape()](const Tensor& grad) {
                  return add_windows(grad, shape, slide);
                }));
}

}  // namespace gradus
