// The plain kernels for packed rows, against which the vector ones are tested.
#include <algorithm>
#include <gradus/packed.hpp>

namespace gradus {
namespace {

template <class T>
const T& item_of(PackedRows w, int64_t i) {
  return reinterpret_cast<const T*>(w.first)[i];
}

const Levels& levels_of(PackedRows w) {
  return w.packing == Packing::q4_0 ? even_levels : bell_levels;
}

// Weight number i, counting row after row, where there are no blocks.
float lone_weight(PackedRows w, int64_t i) {
  if (w.packing == Packing::f32) return item_of<float>(w, i);
  const auto bits = item_of<std::uint16_t>(w, i);
  return w.packing == Packing::f16 ? from_float16(bits) : from_bfloat16(bits);
}

float row_dot(PackedRows row, const float* x) {
  float sum = 0;
  if (!has_blocks(row.packing)) {
    for (int64_t i = 0; i < row.columns; ++i) sum += lone_weight(row, i) * x[i];
    return sum;
  }
  for (int64_t i = 0; i < row.columns / block_size; ++i, x += block_size) {
    sum += row.packing == Packing::q8_0 ? block_dot(item_of<Block8>(row, i), x)
                                        : block_dot(item_of<Block4>(row, i), levels_of(row), x);
  }
  return sum;
}

void plain_dots(PackedRows w, const float* x, float* out) {
  for (int64_t i = 0; i < w.rows; ++i) out[i] = row_dot(w.strip(i, 1), x);
}

void plain_unpack(PackedRows w, float* out) {
  if (!has_blocks(w.packing)) {
    for (int64_t i = 0; i < w.rows * w.columns; ++i) out[i] = lone_weight(w, i);
    return;
  }
  for (int64_t i = 0; i < w.rows * w.columns / block_size; ++i) {
    const Weights weights = w.packing == Packing::q8_0
                                ? unpack8(item_of<Block8>(w, i))
                                : unpack4(item_of<Block4>(w, i), levels_of(w));
    std::copy(weights.begin(), weights.end(), out + i * block_size);
  }
}

}  // namespace

constinit decltype(slots::packed_dots) slots::packed_dots = plain_dots;
constinit decltype(slots::unpack_rows) slots::unpack_rows = plain_unpack;

}  // namespace gradus
