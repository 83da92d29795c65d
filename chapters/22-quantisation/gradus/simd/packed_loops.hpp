// The vector kernels for packed rows. A weight becomes a float only in a register.
#pragma once

#include <simd/fold_loops.hpp>
#include <simd/readers.hpp>

namespace gradus::simd {
namespace {

constexpr int64_t look_ahead = 8192;  // bytes

// `block_dot`, but for adding up the lanes.
template <class Reader>
Floats block_lanes(const typename Reader::Block& block, const float* x) {
  Floats sum = Reader::numbers(block, 0) * load(x);
#pragma GCC unroll 8
  for (int i = lanes<float>; i < block_size; i += lanes<float>) {
    sum += Reader::numbers(block, i) * load(x + i);
  }
  return Reader::scale(block) * sum;
}

// The dot products of x with `count` rows, each of so many `blocks`.
template <class Reader, int count>
void dot_rows(const typename Reader::Block* w, int64_t blocks, const float* x, float* out) {
  Floats sums[count] = {};
  for (int64_t b = 0; b < blocks; ++b) {
    // The processor fetches ahead by itself, but not far, and stops at the end of each page.
    const char* soon = reinterpret_cast<const char*>(w + count * (blocks + b)) + look_ahead;
#pragma GCC unroll 8
    for (size_t line = 0; line < count * sizeof *w; line += 64) __builtin_prefetch(soon + line);
#pragma GCC unroll 4
    for (int row = 0; row < count; ++row) {
      sums[row] += block_lanes<Reader>(w[row * blocks + b], x + b * block_size);
    }
  }
#pragma GCC unroll 4
  for (int row = 0; row < count; ++row) out[row] = across<float>(sums[row], plus);
}

[[gnu::flatten]] inline void packed_dots(PackedRows w, const float* x, float* out) {
  with_reader(w.packing, [&]<class Reader>() {
    const auto* first = reinterpret_cast<const typename Reader::Block*>(w.first);
    const int64_t blocks = w.columns / block_size;
    int64_t i = 0;
    for (; i < w.rows % 4; ++i) dot_rows<Reader, 1>(first + i * blocks, blocks, x, out + i);
    for (; i < w.rows; i += 4) dot_rows<Reader, 4>(first + i * blocks, blocks, x, out + i);
  });
}

[[gnu::flatten]] inline void unpack_rows(PackedRows w, float* out) {
  with_reader(w.packing, [&]<class Reader>() {
    const auto* block = reinterpret_cast<const typename Reader::Block*>(w.first);
    for (const float* end = out + w.rows * w.columns; out != end; out += block_size, ++block) {
      const Floats scale = Reader::scale(*block);
#pragma GCC unroll 8
      for (int i = 0; i < block_size; i += lanes<float>) {
        store(out + i, scale * Reader::numbers(*block, i));
      }
    }
  });
}

}  // namespace
}  // namespace gradus::simd
