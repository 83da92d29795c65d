// Times this chapter's exercises, as you wrote them, beside the rungs of the demo's ladder:
//   ./gradus run chapters/14-fast-matmul/my_ladder.cpp

// A tile stays in registers only if the loops over it are unrolled, which GCC does from -O3 on.
#ifndef __clang__
#pragma GCC optimize("O3")
#endif

#include <demo/main.hpp>
#include <demo/product_rates.hpp>
#include <demo/unwatched.hpp>
#include <simd/product_rungs.hpp>

// Watching a number costs far more than multiplying it, so your files are compiled once more, for
// matrices that nobody watches. "./" means those beside this one, and not the course's.
#define Watched Unwatched
#include "./practice/cache_blocks.cpp"
#include "./practice/loop_order.cpp"
#include "./practice/micro_kernel.cpp"
#include "./practice/pack_panels.cpp"
#undef Watched

namespace {

using namespace gradus;
using namespace gradus::demo;
using practice::tile_height;
using practice::Unwatched;

constexpr int64_t tile_width = int64_t{practice::vectors_across} * practice::lanes;

void your_loop_order(const Product<float>& p) {
  Unwatched out(p.out);
  practice::add_in_order(out, p.a, p.b);
}

void your_blocks(const Product<float>& p) {
  Unwatched out(p.out);
  practice::add_in_blocks(out, p.a, p.b, 64);
}

// All the tiles from column `left` on that one panel of b serves.
void add_tiles(const Product<float>& p, int64_t left, const Unwatched& panel) {
  for (int64_t top = 0; top < p.out.rows; top += tile_height) {
    Unwatched tile(p.out.block(top, left, tile_height, tile_width));
    practice::add_tile(tile, p.a.block(top, 0, tile_height, p.a.columns), panel);
  }
}

void your_tiles(const Product<float>& p) {
  for (int64_t left = 0; left < p.b.columns; left += tile_width) {
    add_tiles(p, left, p.b.block(0, left, p.b.rows, tile_width));
  }
}

void your_packed_tiles(const Product<float>& p) {
  const std::vector<float> packed = practice::pack_panels(Unwatched(p.b), tile_width);
  for (int64_t left = 0; left < p.b.columns; left += tile_width) {
    const Matrix<const float> panel = {&packed.at(left * p.b.rows), p.b.rows, tile_width,
                                       tile_width, 1};
    add_tiles(p, left, panel);
  }
}

void climb_beside_ours(const Arguments& /*arguments*/) {
  const Array a = numbers(384, 1024, 1024), b = numbers(1024, 1024, 1024);  // whole tiles
  const Array few_rows = a[slice(0, 48)];
  const double limit = arithmetic_limit();
  const auto show = [&](std::string_view name, double rate) {
    print_rung(name, rate, limit, "GFLOP/s");
  };
  const auto climb = [&](std::string_view name, simd::ProductRungs::Rung rung, const Array& rows) {
    try {
      show(name, rate_of_rung(rung, rows, b));
    } catch (const std::exception& error) {  // an exercise that is not solved yet
      fmt::print("  {:<30} {}\n", name, error.what());
    }
  };

  // Your files are compiled for the vectors that every processor has, so ours keep to those too.
  const auto& ours = detail::table_for<simd::ProductRungs>(InstructionSet::baseline);
  set_kernels(name_of(InstructionSet::baseline));
  heading(fmt::format("A b of 1024 by 1024, with vectors of {} floats", practice::lanes));
  climb("ours: dot products", ours.dot_products, few_rows);
  climb("ours: loop order", ours.mixed_rows, few_rows);
  climb("ours: vectors", ours.mixed_vectors, few_rows);
  climb("yours: loop order", your_loop_order, few_rows);  // the compiler may add the vectors
  climb("yours: blocks", your_blocks, few_rows);
  climb("ours: a tile in registers", ours.bare_tiles, a);
  climb("yours: a tile in registers", your_tiles, a);
  climb("yours: tiles and packing", your_packed_tiles, a);
  show("ours: matmul", rate_of_matmul(a, b));

  set_kernels(name_of(instruction_sets().back()));
  heading("With this machine's widest vectors: " + kernels());
  show("ours: matmul", rate_of_matmul(a, b));
  show("the arithmetic limit", limit);
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Times the products made of your exercises, beside ours.", {}};
  return run(argc, argv, usage, climb_beside_ours);
}
