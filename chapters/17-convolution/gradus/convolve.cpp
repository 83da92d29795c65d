#include <gradus/broadcast.hpp>
#include <gradus/convolve.hpp>
#include <gradus/direct.hpp>
#include <gradus/dispatch_floats.hpp>
#include <gradus/fold.hpp>
#include <gradus/product.hpp>
#include <span>

namespace gradus {
namespace {

using detail::Geometry;

template <class T>
Matrix<T> rows_at(T* first, int64_t rows, int64_t columns) {
  return {first, rows, columns, columns, 1};
}

// Pictures go in a few chunks, so that each is worth its room for patches and its share of a total.
int64_t pictures_per_chunk(int64_t pictures) { return (pictures + 15) / 16; }

// Calls visit(number of the picture, room for its patches).
template <class T, class Visit>
void for_each_picture(const Geometry& g, int64_t pictures, Visit visit) {
  parallel_for(pictures, pictures_per_chunk(pictures), [&](int64_t begin, int64_t end) {
    const Array room = empty({g.rows(), g.columns()}, dtype_of<T>());
    for (int64_t n = begin; n < end; ++n) visit(n, rows_at(room.write<T>(), g.rows(), g.columns()));
  });
}

// result = filters · patches + bias
template <class T>
Array convolve_as(const Geometry& g, const Array& x, const Array& weight, const Array& bias) {
  const int64_t count = weight.size(0);
  Array result = empty({x.size(0), count, g.places.down, g.places.across}, x.dtype());
  const Matrix<const T> filters = rows_at(weight.read<T>(), count, g.rows());
  const T* shifts = bias.read<T>();
  const T* in = x.read<T>();
  T* out = result.write<T>();
  for_each_picture<T>(g, x.size(0), [&](int64_t n, Matrix<T> patches) {
    gather_patches(g, in + n * g.picture_size(), patches.first);
    const Matrix<T> own = rows_at(out + n * count * g.columns(), count, g.columns());
    compute(Product<T>{own, filters, patches});
    for (int64_t o = 0; o < count; ++o) {
      const T shift = shifts[o];
      for (T& y : std::span(&own(o, 0), own.columns)) y += shift;
    }
  });
  return result;
}

// The gradient of the patches is filtersᵀ · grad.
template <class T>
Array pictures_as(const Geometry& g, const Array& grad, const Array& weight) {
  const int64_t count = weight.size(0);
  Array result = zeros({grad.size(0), g.channels, g.picture.down, g.picture.across}, grad.dtype());
  const Matrix<const T> filters = rows_at(weight.read<T>(), count, g.rows());
  const T* in = grad.read<T>();
  T* out = result.write<T>();
  for_each_picture<T>(g, grad.size(0), [&](int64_t n, Matrix<T> patches) {
    compute(Product<T>{patches, filters.transposed(),
                       rows_at(in + n * count * g.columns(), count, g.columns())});
    scatter_patches(g, patches.first, out + n * g.picture_size());
  });
  return result;
}

// That of the filters, transposed, is the sum over the pictures of patches · gradᵀ.
template <class T>
Array filters_as(const Geometry& g, const Array& grad, const Array& x) {
  const int64_t count = grad.size(1);
  const int64_t grain = pictures_per_chunk(x.size(0));
  const Array totals = zeros({(x.size(0) + grain - 1) / grain, g.rows(), count}, x.dtype());
  const T* in = x.read<T>();
  const T* grads = grad.read<T>();
  T* out = totals.write<T>();
  for_each_picture<T>(g, x.size(0), [&](int64_t n, Matrix<T> patches) {
    gather_patches(g, in + n * g.picture_size(), patches.first);
    const Matrix<const T> own = rows_at(grads + n * count * g.columns(), count, g.columns());
    compute(Product<T>{rows_at(out + n / grain * g.rows() * count, g.rows(), count), patches,
                       own.transposed(), Output::add_to});
  });
  return sum_to(totals, {g.rows(), count})
      .T()
      .reshape({count, g.channels, g.window.down, g.window.across});
}

}  // namespace

constinit decltype(slots::convolve) slots::convolve = +[](const Geometry& g, const Array& x,
                                                          const Array& weight, const Array& bias) {
  const Array each = broadcast_to(bias.to(x.dtype()), {weight.size(0), 1, 1}).contiguous();
  if (suits_direct(g, x.dtype(), weight.size(0))) {
    const bool has_bias = bias.numel() > 1 || bias.item() != 0;
    return convolve_directly(g, x, weight.flatten(1).T(), has_bias ? each : Array());
  }
  return dispatch_floats(x.dtype(), [&]<class T>() { return convolve_as<T>(g, x, weight, each); });
};

constinit decltype(slots::gradient_of_pictures) slots::gradient_of_pictures =
    +[](const Geometry& g, const Array& grad, const Array& weight) {
      const std::optional<Geometry> back = reverse_of(g, weight.size(0));
      if (back && suits_direct(*back, grad.dtype(), g.channels)) {
        const Slice backwards = slice({}, {}, -1);
        const Array turned = weight.flatten(2).T()[{slice(), backwards}];  // [O, taps, C]
        return convolve_directly(*back, grad, turned.contiguous().flatten(0, 1), {});
      }
      return dispatch_floats(grad.dtype(),
                             [&]<class T>() { return pictures_as<T>(g, grad, weight); });
    };

constinit decltype(slots::gradient_of_filters) slots::gradient_of_filters =
    +[](const Geometry& g, const Array& grad, const Array& x) {
      if (suits_direct(g, x.dtype(), grad.size(1))) return filters_directly(g, grad, x);
      return dispatch_floats(grad.dtype(), [&]<class T>() { return filters_as<T>(g, grad, x); });
    };

}  // namespace gradus
