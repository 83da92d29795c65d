// Picking slices and spreading them back are each other's gradient.
#include <gradus/parallel.hpp>
#include <gradus/record.hpp>
#include <gradus/select.hpp>

namespace gradus {
namespace {

// Seen from one axis, any contiguous array is [outer, extent, inner], and what is picked from it is
// [outer, count, inner].
struct Slices {
  Slices(const Shape& shape, int64_t axis, const Array& indices)
      : outer(numel(Shape(shape.begin(), shape.begin() + axis))),
        extent(shape[axis]),
        inner(numel(Shape(shape.begin() + axis + 1, shape.end()))),
        count(indices.numel()),
        index(indices.read<int64_t>()) {}

  // Where slice number `i` of all those picked begins in the whole.
  int64_t home_of(int64_t i) const { return (i / count * extent + index[i % count]) * inner; }

  int64_t outer, extent, inner, count;
  const int64_t* index;
};

template <class T>
void copy_slices(const Slices& s, const T* whole, T* picked) {
  parallel_for(s.outer * s.count, grain_for(s.inner), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      std::copy_n(whole + s.home_of(i), s.inner, picked + i * s.inner);
    }
  });
}

Array take_slices(const Array& x, int64_t axis, const Array& indices) {
  const Array whole = x.contiguous();
  Array picked = empty(detail::selected_shape(x.shape(), axis, indices.shape()), x.dtype());
  const Slices slices(x.shape(), axis, indices);
  dispatch(x.dtype(), [&]<class T>() { copy_slices(slices, whole.read<T>(), picked.write<T>()); });
  return picked;
}

}  // namespace

constinit Slot<Array(const Array&, int64_t, const Array&)> slots::take = take_slices;

// EXERCISE: Any helper functions of yours can go here.
namespace {

// Two slices may have one home, so they must add, and must not do so at the same time.
template <class T>
void add_slices(const Slices& s, const T* picked, T* whole) {
  for (int64_t i = 0; i < s.outer * s.count; ++i) {
    T* home = whole + s.home_of(i);
    for (int64_t j = 0; j < s.inner; ++j) home[j] += picked[i * s.inner + j];
  }
}

}  // namespace
// END EXERCISE

Tensor detail::pick(const Tensor& x, int64_t axis, const Array& indices) {
  const Array picked = slots::take(x.data(), axis, indices);  // take_slices, unless it is put off
  return record("index_select", picked, wrt(x, [=, shape = x.shape()](const Tensor& grad) {
                  return slots::spread(grad, axis, indices, shape);
                }));
}

Tensor detail::spread(const Tensor& picked, int64_t axis, const Array& indices,
                      const Shape& shape) {
  // EXERCISE: Start from zeros of `shape`, in the dtype of `picked`, and add each slice of `picked`
  // | at its home. `picked` may be any view. Record the result as "index_add", with its rule.
  const Array parts = picked.data().contiguous();
  const Array whole = zeros(shape, picked.dtype());
  const Slices slices(shape, axis, indices);
  dispatch(whole.dtype(),
           [&]<class T>() { add_slices(slices, parts.read<T>(), whole.write<T>()); });
  return record("index_add", whole,
                wrt(picked, [=](const Tensor& grad) { return pick(grad, axis, indices); }));
  // END EXERCISE
}

}  // namespace gradus
