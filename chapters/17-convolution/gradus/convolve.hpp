// The loops of a convolution and of pooling, each in a slot. A convolution takes one picture at a
// time, whose patches stay in the cache, and leaves the arithmetic to product.hpp. With many
// channels, it is direct.hpp that does the work.
#pragma once

#include <gradus/patches.hpp>

namespace gradus::detail {

// The largest element of each window, and how far that lies from the start of its plane.
struct Winners {
  Array values, offsets;
};

}  // namespace gradus::detail

namespace gradus::slots {

// The arrays are contiguous, of one floating dtype, and not empty. `x` is [N, C, H, W], `weight`
// is [O, C, KH, KW], and `grad` is [N, O, OH, OW]. `bias` has one float, or O of them.
extern Slot<Array(const detail::Geometry&, const Array& x, const Array& weight, const Array& bias)>
    convolve;
extern Slot<Array(const detail::Geometry&, const Array& grad, const Array& weight)>
    gradient_of_pictures;
extern Slot<Array(const detail::Geometry&, const Array& grad, const Array& x)> gradient_of_filters;

// `max_pool2d`, and its gradient, which has the shape of `x`.
extern Slot<detail::Winners(const Array& x, Pair size, const Slide& slide)> find_winners;
extern Slot<Array(const Array& grad, const Array& offsets, const Shape& shape)> reward_winners;

}  // namespace gradus::slots
