#include <gradus/convolution.hpp>
#include <gradus/convolve.hpp>
#include <gradus/dispatch_floats.hpp>
#include <gradus/indexing.hpp>
#include <gradus/parallel.hpp>
#include <gradus/record.hpp>

namespace gradus {
namespace {

// How the window of a pooling op moves, once that is known to make sense.
Slide checked_pool(std::string_view op, const Tensor& x, Pair size, const PoolOptions& options) {
  const Slide slide = {options.stride.value_or(size), options.padding};
  detail::checked_places(op, x.shape(), size, slide);
  if (2 * slide.padding.down > size.down || 2 * slide.padding.across > size.across) {
    throw ValueError("{}: the padding {} is more than half the window {}", op, slide.padding, size);
  }
  if (!is_floating(x.dtype())) {
    throw DTypeError("{}: works on floats; convert with to(float32)", op);
  }
  if (x.size(2) == 0 || x.size(3) == 0) {
    throw ShapeError("{}: the pictures {} are empty", op, x.shape());
  }
  return slide;
}

using detail::Winners;

// Some windows side by side, the first of which starts at plane[start].
template <class T>
void pool_row(const T* plane, int64_t start, int64_t width, Pair size, int64_t stride,
              int64_t count, T* __restrict values, int32_t* __restrict offsets) {
  for (int64_t j = 0; j < count; ++j) {
    const T* corner = plane + start + j * stride;
    T best = *corner;
    int32_t winner = 0;
    for (int64_t dy = 0; dy < size.down; ++dy) {
      for (int64_t dx = 0; dx < size.across; ++dx) {
        const T x = corner[dy * width + dx];
        const bool wins = (x > best) | std::isnan(x);
        best = wins ? x : best;
        winner = wins ? static_cast<int32_t>(dy * width + dx) : winner;
      }
    }
    values[j] = best;
    offsets[j] = static_cast<int32_t>(start + j * stride) + winner;
  }
}

// The same for square windows that are two apart: four at once, with no branch to guess wrongly.
template <int side, class T>
void pool_in_fours(const T* plane, int64_t start, int64_t width, int64_t count, T* values,
                   int32_t* offsets) {
  using Four [[gnu::vector_size(4 * sizeof(T))]] = T;  // whose operators work on each of them
  for (int64_t next = 0; next < count; next += 4) {
    const int64_t first = std::min(next, count - 4);  // the last four may overlap
    const T* corner = plane + start + 2 * first;
    Four best = {corner[0], corner[2], corner[4], corner[6]};
    decltype(best > best) winner = {};
#pragma GCC unroll 8
    for (int tap = 1; tap < side * side; ++tap) {
      const auto at = static_cast<int32_t>(tap / side * width + tap % side);
      const Four x = {corner[at], corner[at + 2], corner[at + 4], corner[at + 6]};
      const auto wins = (x > best) | (x != x);
      best = wins ? x : best;
      winner = wins ? at : winner;
    }
    for (int j = 0; j < 4; ++j) {
      values[first + j] = best[j];
      offsets[first + j] = static_cast<int32_t>(start + 2 * (first + j) + winner[j]);
    }
  }
}

// A window that reaches the padding is cut down to what it covers of the picture.
template <class T>
[[gnu::flatten]] void pool_plane(const T* plane, const detail::Geometry& g, T* values,
                                 int32_t* offsets) {
  const int64_t width = g.picture.across, stride = g.slide.stride.across;
  for (int64_t i = 0; i < g.places.down; ++i) {
    const int64_t top = i * g.slide.stride.down - g.slide.padding.down;
    const int64_t first_row = std::max<int64_t>(top, 0);
    const int64_t height = std::min(top + g.window.down, g.picture.down) - first_row;
    for (int64_t j = 0, count = 0; j < g.places.across; j += count) {
      const int64_t left = j * stride - g.slide.padding.across;
      const int64_t first_column = std::max<int64_t>(left, 0);
      const Pair size = {height, std::min(left + g.window.across, width) - first_column};
      const bool is_whole = size.across == g.window.across;
      count = is_whole ? (width - size.across - left) / stride + 1 : 1;
      const int64_t start = first_row * width + first_column, at = i * g.places.across + j;
      if (stride == 2 && count >= 4 && size == Pair(2)) {
        pool_in_fours<2>(plane, start, width, count, values + at, offsets + at);
      } else if (stride == 2 && count >= 4 && size == Pair(3)) {
        pool_in_fours<3>(plane, start, width, count, values + at, offsets + at);
      } else {
        pool_row(plane, start, width, size, stride, count, values + at, offsets + at);
      }
    }
  }
}

template <class T>
Winners winners_as(const Array& x, Pair size, const Slide& slide) {
  const Pair places = detail::checked_places("max_pool2d", x.shape(), size, slide);
  const detail::Geometry geometry = {1, {x.size(2), x.size(3)}, size, places, slide};
  const Shape shape = {x.size(0), x.size(1), places.down, places.across};
  Winners winners = {empty(shape, x.dtype()), empty(shape, int32)};
  const int64_t area = x.size(2) * x.size(3);
  const int64_t each = places.down * places.across;
  const T* in = x.read<T>();
  T* values = winners.values.write<T>();
  auto* offsets = winners.offsets.write<int32_t>();
  parallel_for(x.size(0) * x.size(1), grain_for(area), [&](int64_t begin, int64_t end) {
    for (int64_t p = begin; p < end; ++p) {
      pool_plane(in + p * area, geometry, values + p * each, offsets + p * each);
    }
  });
  return winners;
}

template <class T>
Array rewards_as(const Array& grad, const Array& offsets, const Shape& shape) {
  Array result = empty(shape, grad.dtype());
  const int64_t area = shape[2] * shape[3];
  const int64_t each = grad.size(2) * grad.size(3);
  const T* in = grad.read<T>();
  const auto* at = offsets.read<int32_t>();
  T* out = result.write<T>();
  parallel_for(shape[0] * shape[1], grain_for(area), [&](int64_t begin, int64_t end) {
    for (int64_t p = begin; p < end; ++p) {
      std::fill_n(out + p * area, area, T(0));
      for (int64_t i = p * each; i < (p + 1) * each; ++i) out[p * area + at[i]] += in[i];
    }
  });
  return result;
}

}  // namespace

constinit decltype(slots::find_winners) slots::find_winners =
    +[](const Array& x, Pair size, const Slide& slide) {
      return dispatch_floats(x.dtype(), [&]<class T>() { return winners_as<T>(x, size, slide); });
    };

constinit decltype(slots::reward_winners) slots::reward_winners =
    +[](const Array& grad, const Array& offsets, const Shape& shape) {
      return dispatch_floats(grad.dtype(),
                             [&]<class T>() { return rewards_as<T>(grad, offsets, shape); });
    };

Tensor max_pool2d(const Tensor& x, Pair size, const PoolOptions& options) {
  const Slide slide = checked_pool("max_pool2d", x, size, options);
  if (x.size(2) * x.size(3) > std::numeric_limits<int32_t>::max()) {
    throw ShapeError("max_pool2d: a picture of {} has more than 2^31 pixels", x.shape());
  }
  const Winners winners = slots::find_winners(x.data().contiguous(), size, slide);
  const auto rule = [offsets = winners.offsets, shape = x.shape()](const Tensor& grad) -> Tensor {
    if (is_grad_enabled()) {  // the same in recorded ops
      const Array nothing = zeros(shape, grad.dtype()).flatten(2);
      return scatter_add(nothing, 2, offsets.flatten(2), grad.flatten(2)).reshape(shape);
    }
    return slots::reward_winners(grad.data().contiguous(), offsets, shape);
  };
  return record("max_pool2d", winners.values, wrt(x, rule));
}

Tensor avg_pool2d(const Tensor& x, Pair size, const PoolOptions& options) {
  const Tensor all = windows(x, size, checked_pool("avg_pool2d", x, size, options));
  // With the window's own short axes first, the loops run along whole rows.
  return all.permute({4, 5, 0, 1, 2, 3}).mean({0, 1});
}

}  // namespace gradus
