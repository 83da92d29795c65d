// Convolving without patches. Element (place, tap) of the patches is the padded picture's pixel at
// the offset of that place plus the offset of that tap, so two short tables stand for them all.
#pragma once

#include <gradus/patches.hpp>

namespace gradus::detail {

// Whether that is the quicker way, for a result with so many channels.
bool suits_direct(const Geometry& g, DType dtype, int64_t channels);

// The convolution that takes the gradient of a result with so many channels to that of the
// pictures, if there is one. Its filters are those of `g`, turned about.
std::optional<Geometry> reverse_of(const Geometry& g, int64_t channels);

// As the slots of convolve.hpp, for float32. `columns` [taps, O] has a filter in each, and `bias`
// is [O] or undefined.
Array convolve_directly(const Geometry& g, const Array& x, const Array& columns, const Array& bias);
Array filters_directly(const Geometry& g, const Array& grad, const Array& x);

}  // namespace gradus::detail
