// Compiled into the demo once for each instruction set, which GRADUS_INSTRUCTION_SET names.
#include <simd/product_rungs.hpp>
#include <simd/tile.hpp>

namespace gradus::simd {
namespace {

// Does nothing, but stops the compiler from climbing to the rung with vectors by itself.
void one_at_a_time() { asm volatile(""); }

[[gnu::flatten]] void dot_products(const Product<float>& p) {
  for (int64_t i = 0; i < p.out.rows; ++i) {
    for (int64_t j = 0; j < p.out.columns; ++j) {
      float sum = 0;
      for (int64_t k = 0; k < p.a.columns; ++k) sum += p.a(i, k) * p.b(k, j);
      p.out(i, j) += sum;
    }
  }
}

[[gnu::flatten]] void mixed_rows(const Product<float>& p) {
  for (int64_t i = 0; i < p.out.rows; ++i) {
    float* out = &p.out(i, 0);
    for (int64_t k = 0; k < p.a.columns; ++k) {
      const float amount = p.a(i, k);
      const float* b = &p.b(k, 0);
      for (int64_t j = 0; j < p.out.columns; ++j, one_at_a_time()) out[j] += amount * b[j];
    }
  }
}

[[gnu::flatten]] void mixed_vectors(const Product<float>& p) {
  const int64_t width = p.out.columns;
  for (int64_t i = 0; i < p.out.rows; ++i) {
    float* out = &p.out(i, 0);
    for (int64_t k = 0; k < p.a.columns; ++k) {
      const float amount = p.a(i, k);
      const float* b = &p.b(k, 0);
      for (int64_t j = 0; j < width; j += lanes<float>) {
        store(out + j, load(out + j) + amount * load(b + j));
      }
    }
  }
}

[[gnu::flatten]] void bare_tiles(const Product<float>& p) {
  constexpr int64_t width = int64_t{tile_vectors} * lanes<float>;
  const int64_t depth = p.a.columns;
  for (int64_t i = 0; i < p.out.rows; i += tile_rows) {
    for (int64_t j = 0; j < p.out.columns; j += width) {
      multiply_any_tile<float>({p.out.block(i, j, tile_rows, width),
                                p.a.block(i, 0, tile_rows, depth), p.b.block(0, j, depth, width),
                                Output::add_to});
    }
  }
}

constexpr ProductRungs rungs = {dot_products, mixed_rows, mixed_vectors, bare_tiles};

}  // namespace
}  // namespace gradus::simd

template <>
const gradus::simd::ProductRungs& gradus::detail::compiled_table<
    gradus::simd::ProductRungs, gradus::InstructionSet::GRADUS_INSTRUCTION_SET>() {
  return simd::rungs;
}
