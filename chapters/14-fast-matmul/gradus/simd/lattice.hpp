// The micro-kernel once more, for a left factor whose elements are found through two tables.
#pragma once

#include <gradus/lattice_product.hpp>
#include <simd/blocks.hpp>

namespace gradus::simd {
namespace {

// So many rows of the result are found before they are turned and written.
constexpr int64_t lattice_height = 48;
constexpr int64_t lattice_width = panel_width<float>;

struct Strip {
  const float* first;
  const int64_t* rows;
  int64_t height;
  const int64_t* columns;
  int64_t depth;
};

// A narrow tile has registers to spare for more rows.
template <int vectors>
[[gnu::flatten, gnu::noinline]] void multiply_strip(Strip a, const float* panel, float* out) {
  constexpr int rows = vectors == tile_vectors ? tile_rows : 8;
  for (int64_t top = 0; top < a.height; top += rows) {
    const float* row[rows];
#pragma GCC unroll 8
    for (int i = 0; i < rows; ++i) row[i] = a.first + a.rows[top + i < a.height ? top + i : top];
    Floats sums[rows][vectors] = {};
#pragma GCC unroll 2
    for (int64_t k = 0; k < a.depth; ++k) {
      const int64_t column = a.columns[k];
      const float* b = panel + k * vectors * lanes<float>;
#pragma GCC unroll 8
      for (int i = 0; i < rows; ++i) {
        const float amount = row[i][column];
#pragma GCC unroll 4
        for (int v = 0; v < vectors; ++v) sums[i][v] += amount * load(b + v * lanes<float>);
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < rows; ++i) {
#pragma GCC unroll 4
      for (int v = 0; v < vectors; ++v) {
        store(out + (top + i) * lattice_width + v * lanes<float>, sums[i][v]);
      }
    }
  }
}

// The columns of the product from `j` on, as far as one panel goes.
template <int vectors = tile_vectors>
void multiply_lattice_panel(const LatticeProduct& p, int64_t j, float* panel) {
  const Matrix<const float> b = p.b.block(0, j, p.b.rows, lattice_width);
  if constexpr (vectors > 1) {
    if (b.columns <= (vectors - 1) * lanes<float>) {
      return multiply_lattice_panel<vectors - 1>(p, j, panel);
    }
  }
  constexpr int64_t width = int64_t{vectors} * lanes<float>;
  if (b.columns < width) std::memset(panel, 0, b.rows * width * sizeof(float));
  copy_matrix(b, panel, width);

  const auto n = static_cast<int64_t>(p.a.rows.size());
  alignas(64) float found[lattice_height * lattice_width], turned[lattice_width * lattice_height];
  for (int64_t number = 0; number < p.count; ++number) {
    for (int64_t i = 0; i < n; i += lattice_height) {
      const int64_t height = n - i < lattice_height ? n - i : lattice_height;
      multiply_strip<vectors>(
          {p.a.first + number * p.next_a, p.a.rows.data() + i, height, p.a.columns.data(), b.rows},
          panel, found);
      float* out = p.out + number * p.next_out + j * p.out_step + i;
      const bool adds = p.output == Output::add_to;
      copy_matrix<float>({found, b.columns, height, 1, lattice_width}, adds ? turned : out,
                         adds ? lattice_height : p.out_step);
      for (int64_t c = 0; adds && c < b.columns; ++c) {
        float* to = out + c * p.out_step;
        for_each_vector<float>(height, [&](int64_t at, int64_t count) {
          store(to + at, load(to + at, count) + load(turned + c * lattice_height + at, count),
                count);
        });
      }
    }
  }
}

[[gnu::flatten]] inline void multiply_lattice(const LatticeProduct& p, float* panel) {
  for (int64_t j = 0; j < p.b.columns; j += lattice_width) multiply_lattice_panel(p, j, panel);
}

}  // namespace
}  // namespace gradus::simd
