// A matrix of weights in few bits, which is multiplied as it lies.
#pragma once

#include <gradus/packing.hpp>
#include <gradus/tensor.hpp>

namespace gradus {

/// A matrix that cannot be changed. Like an `Array`, it is a handle.
struct PackedMatrix {
  Packing packing = Packing::f32;
  int64_t rows = 0, columns = 0;
  Array bytes{};  ///< contiguous, and of any dtype

  /// All its rows.
  PackedRows all() const { return {packing, bytes.read<std::byte>(), rows, columns}; }
  /// How many bytes they take.
  int64_t size() const { return rows * row_bytes(packing, columns); }
};

/// Rounds the floats `matrix` [rows, columns]. It refuses a weight that the packing cannot hold.
PackedMatrix pack(const Array& matrix, Packing packing);
/// The `float32` [rows, columns] that a matrix stands for.
Array unpack(const PackedMatrix& matrix);

/// `linear` with packed weights: `x` [..., columns] times their transpose, as `float32`. Gradients
/// flow back to `x`.
Tensor packed_linear(const Tensor& x, const PackedMatrix& weight);

namespace slots {

/// Writes the dot product of each row with `x`.
extern Slot<void(PackedRows w, const float* x, float* out)> packed_dots;
/// Writes the floats that the rows stand for.
extern Slot<void(PackedRows w, float* out)> unpack_rows;

}  // namespace slots

}  // namespace gradus
