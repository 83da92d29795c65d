// What a later chapter may replace in this one.
#pragma once

#include <gradus/array.hpp>
#include <gradus/random.hpp>
#include <gradus/slot.hpp>

namespace gradus {

/// One number of a 16-bit array, which only chapter 22's `copy` can read.
Scalar half_element(const Array& array, int64_t position);

}  // namespace gradus

namespace gradus::slots {

/// Gets memory for a storage. More than 16 bytes are aligned to 64.
extern Slot<Memory(int64_t size)> allocate;

/// Copies an array into fresh, contiguous storage of the given dtype.
extern Slot<Array(const Array&, DType)> copy;

/// Does the work of `rand`, and so draws dropout's mask.
extern Slot<Array(const Shape&, DType, Device, Generator)> uniform;

}  // namespace gradus::slots
