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

// A window that reaches the padding covers the edge too, so copies of the edge change no maximum.
// Unlike minus infinity, they pass the gradient on if they win a tie.
Tensor repeat_edges(const Tensor& x, int64_t axis, int64_t count) {
  return index_select(x, axis, clip(arange(-count, x.size(axis) + count), 0, x.size(axis) - 1));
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
#pragma GCC unroll 2
    for (int64_t dy = 0; dy < size.down; ++dy) {
#pragma GCC unroll 2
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

template <class T>
[[gnu::flatten]] void pool_plane(const T* plane, int64_t width, Pair size, Pair stride, Pair places,
                                 T* values, int32_t* offsets) {
  const bool is_usual = size == Pair(2) && stride.across == 2 && places.across >= 4;
  for (int64_t i = 0; i < places.down; ++i, values += places.across, offsets += places.across) {
    const int64_t top = i * stride.down * width;
    if (!is_usual) {
      pool_row(plane, top, width, size, stride.across, places.across, values, offsets);
      continue;
    }
    // Told every size, the compiler does four windows at once, with no branch to guess wrongly.
    for (int64_t j = 0; j < places.across; j += 4) {
      const int64_t first = std::min(j, places.across - 4);  // the last four may overlap
      pool_row(plane, top + 2 * first, width, 2, 2, 4, values + first, offsets + first);
    }
  }
}

template <class T>
Winners winners_as(const Array& x, Pair size, Pair stride) {
  const Pair places = detail::checked_places("max_pool2d", x.shape(), size, {stride});
  const Shape shape = {x.size(0), x.size(1), places.down, places.across};
  Winners winners = {empty(shape, x.dtype()), empty(shape, int32)};
  const int64_t area = x.size(2) * x.size(3);
  const int64_t each = places.down * places.across;
  const T* in = x.read<T>();
  T* values = winners.values.write<T>();
  auto* offsets = winners.offsets.write<int32_t>();
  parallel_for(x.size(0) * x.size(1), grain_for(area), [&](int64_t begin, int64_t end) {
    for (int64_t p = begin; p < end; ++p) {
      pool_plane(in + p * area, x.size(3), size, stride, places, values + p * each,
                 offsets + p * each);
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
    +[](const Array& x, Pair size, Pair stride) {
      return dispatch_floats(x.dtype(), [&]<class T>() { return winners_as<T>(x, size, stride); });
    };

constinit decltype(slots::reward_winners) slots::reward_winners =
    +[](const Array& grad, const Array& offsets, const Shape& shape) {
      return dispatch_floats(grad.dtype(),
                             [&]<class T>() { return rewards_as<T>(grad, offsets, shape); });
    };

Tensor max_pool2d(const Tensor& x, Pair size, const PoolOptions& options) {
  const Slide slide = checked_pool("max_pool2d", x, size, options);
  if (slide.padding != Pair(0)) {
    const Tensor taller = repeat_edges(x, 2, slide.padding.down);
    return max_pool2d(repeat_edges(taller, 3, slide.padding.across), size, {slide.stride});
  }
  if (x.size(2) * x.size(3) > std::numeric_limits<int32_t>::max()) {
    throw ShapeError("max_pool2d: a picture of {} has more than 2^31 pixels", x.shape());
  }
  const Winners winners = slots::find_winners(x.data().contiguous(), size, slide.stride);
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
