// Picking elements by lists of positions, and adding them back. In all of these, a position that is
// negative or past the end is an error that names it.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// A copy of the slices of `x` at `indices` along `axis`. The axes of `indices` take that axis's
/// place. A slice that is picked twice gets both gradients.
Tensor index_select(const Tensor& x, int64_t axis, const Tensor& indices);

/// A copy of `x` with each slice of `source` added at its index along `axis`. `source` has the
/// shape that `index_select` would give. Repeated indices add up.
Tensor index_add(const Tensor& x, int64_t axis, const Tensor& indices, const Tensor& source);

/// The rows of `weight` [V, E] at `indices` [...], as [..., E].
Tensor embedding(const Tensor& indices, const Tensor& weight);

/// One element for each of `indices`, which has the rank of `x` and says only where to look along
/// `axis`. For a matrix and axis 1, `y[i][j]` is `x[i][indices[i][j]]`. Along the other axes
/// `indices` may be shorter than `x`, but it is not broadcast.
Tensor gather(const Tensor& x, int64_t axis, const Tensor& indices);

/// A copy of `x` with each element of `source`, which has the shape of `indices`, added where
/// `gather` would have found it.
Tensor scatter_add(const Tensor& x, int64_t axis, const Tensor& indices, const Tensor& source);

/// Which end `topk` takes.
enum class Take : bool { largest, smallest };

/// Some elements, and where they were.
struct TopK {
  Tensor values;
  Tensor indices;
};

/// The `k` largest elements along `axis`, the largest first, or the smallest, smallest first. NaN
/// is larger than any number, and of equal elements the earlier comes first.
TopK topk(const Tensor& x, int64_t k, int64_t axis = -1, Take take = Take::largest);

namespace detail {

// A contiguous int64 copy of integer `indices`, each of which must be from `least` up to `extent`.
// Negative ones are wrapped.
Array checked_indices(std::string_view op, const Array& indices, int64_t least, int64_t extent,
                      int64_t axis);

// The shape of index_select's result.
Shape selected_shape(const Shape& shape, int64_t axis, const Shape& indices);

// The two loops behind all of the above. `axis` is not negative, and `indices` have been checked.
Tensor pick(const Tensor& x, int64_t axis, const Array& indices);
// The reverse of pick: zeros of `shape`, plus each slice of `picked` at its index.
Tensor spread(const Tensor& picked, int64_t axis, const Array& indices, const Shape& shape);

}  // namespace detail

namespace slots {

/// A copy of the slices of `x` at `indices`, which are contiguous, int64 and known to be in range.
extern Slot<Array(const Array& x, int64_t axis, const Array& indices)> take;

/// `detail::spread`, which is every scatter-add. A replacement brings its own gradient rule.
extern Slot<Tensor(const Tensor& picked, int64_t axis, const Array& indices, const Shape& shape)>
    spread;

}  // namespace slots

}  // namespace gradus
